// This file holds the methods of Tracer that give a driver a listener and a
// watch.

#include "observe/StepListener.h"
#include "passes/ConversionWatch.h"
#include "rewrite/GreedyWatch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace explorer;

Tracer::Tracer(Observer &observer, Details &details)
    : observer(observer), details(details),
      outer(std::exchange(passCallWatch, this)),
      outerConversion(std::exchange(conversionWatch, nullptr)) {}

Tracer::~Tracer() {
  passCallWatch = outer;
  conversionWatch = outerConversion;
}

StepOutcome Tracer::judgeSuccess() {
  const Step &step = *observer.getOpenStep();
  return step.hasAppliedPart || step.changeCount > 0 ? StepOutcome::Applied
                                                     : StepOutcome::Unchanged;
}

void Tracer::leave(StepOutcome outcome) {
  observer.endAs(outcome);
  if (observer.getOpenStep())
    observer.resume();
}

LogicalResult Tracer::runDriver(StringRef name, Operation *op,
                                DriverWatch &watch, Run run) {
  observer.enter(StepKind::Driver, op, name);
  const llvm::SaveAndRestore iteration(observer.iteration, 1);
  const llvm::SaveAndRestore<DriverWatch *> watching(activeWatch, &watch);
  const LogicalResult result = run();
  leave(succeeded(result) ? judgeSuccess() : StepOutcome::Failed);
  return result;
}

LogicalResult Tracer::runGreedily(Operation *op, bool isRegion,
                                  GreedyRewriteConfig &config, Run run) {
  StepListener listener(observer, config.getListener());
  config.setListener(&listener);
  GreedyWatch watch(observer, op, /*isThorough=*/true);
  auto runToItsEnd = [&] {
    TerminationWatch &termination = *terminations.emplace_back(
        std::make_unique<TerminationWatch>(observer, op));
    termination.allowsGrowth = true;
    termination.limitsIterations =
        config.getMaxIterations() != GreedyRewriteConfig::kNoLimit;
    termination.limitsPatterns =
        termination.limitsIterations &&
        config.getMaxNumRewrites() != GreedyRewriteConfig::kNoLimit;
    const LogicalResult result = run();
    observer.unsubscribe(termination);
    terminations.pop_back();
    return result;
  };
  return runDriver("greedy", op, watch, [&] {
    const LogicalResult result = isRegion ? runToItsEnd() : run();
    watch.settle();
    if (failed(result))
      observer.reportMatchFailure("it did not converge within its limits");
    return result;
  });
}

void Tracer::runWalkDriver(Operation *root, RewriterBase::Listener *&listener,
                           Run run) {
  StepListener ours(observer, listener);
  const llvm::SaveAndRestore<RewriterBase::Listener *> listening(listener,
                                                                 &ours);
  PatternWatch watch(observer);
  (void)runDriver("walk", root, watch, run);
}

LogicalResult Tracer::runConversion(bool isFull, ArrayRef<Operation *> roots,
                                    const FrozenRewritePatternSet &patterns,
                                    const ConversionConfig &config, Run run) {
  ConversionWatch watch(*this, roots, patterns, config);
  const llvm::SaveAndRestore<ConversionCallWatch *> current(conversionWatch,
                                                            &watch);
  const llvm::SaveAndRestore converting(conversions, conversions + 1);
  return runDriver(isFull ? "full conversion" : "partial conversion",
                   roots.front(), watch, run);
}
