// A pass starts its drivers itself, and no hook of MLIR's tells of that. These
// wrappers add a listener and a watch to the greedy and the walk driver.

#include "ir/Wrap.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "observe/StepListener.h"
#include "passes/Tracer.h"
#include "rewrite/GreedyWatch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace explorer;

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
                                DriverWatch &watch, StepOutcome ifFailed,
                                function_ref<LogicalResult()> call) {
  observer.enter(StepKind::Driver, op, name);
  const llvm::SaveAndRestore iteration(observer.iteration, 1);
  const llvm::SaveAndRestore<DriverWatch *> watching(activeWatch, &watch);
  const LogicalResult result = call();
  leave(succeeded(result) ? judgeSuccess() : ifFailed);
  return result;
}

/// `call` runs the driver with `config`, which by then has our listener.
static LogicalResult runGreedily(Operation *root, GreedyRewriteConfig &config,
                                 function_ref<LogicalResult()> call) {
  Observer &observer = activeTracer->observer;
  StepListener listener(observer, config.getListener());
  config.setListener(&listener);
  GreedyWatch watch(observer, root, /*isThorough=*/true);
  return activeTracer->runDriver(
      "greedy", root, watch, StepOutcome::Failed, [&] {
        const LogicalResult result = call();
        watch.settle();
        if (failed(result))
          observer.reportMatchFailure("it did not converge within its limits");
        return result;
      });
}

// NOLINTBEGIN(misc-use-internal-linkage): the linker needs to see these.
// clang-format off
WRAP(LogicalResult, ApplyGreedily, "_ZN4mlir21applyPatternsGreedilyERNS_6RegionERKNS_23FrozenRewritePatternSetENS_19GreedyRewriteConfigEPb",
     Region &region, const FrozenRewritePatternSet &patterns,
     GreedyRewriteConfig config, bool *changed) {
  // clang-format on
  if (!activeTracer)
    return realApplyGreedily(region, patterns, config, changed);
  Operation *root = region.getParentOp();
  return runGreedily(root, config, [&] {
    TerminationWatch &termination = *activeTracer->terminations.emplace_back(
        std::make_unique<TerminationWatch>(activeTracer->observer, root));
    termination.allowsGrowth = true;
    termination.limitsIterations =
        config.getMaxIterations() != GreedyRewriteConfig::kNoLimit;
    termination.limitsPatterns =
        termination.limitsIterations &&
        config.getMaxNumRewrites() != GreedyRewriteConfig::kNoLimit;
    const LogicalResult result =
        realApplyGreedily(region, patterns, config, changed);
    activeTracer->observer.unsubscribe(termination);
    activeTracer->terminations.pop_back();
    return result;
  });
}

// clang-format off
WRAP(LogicalResult, ApplyToOperations, "_ZN4mlir23applyOpPatternsGreedilyEN4llvm8ArrayRefIPNS_9OperationEEERKNS_23FrozenRewritePatternSetENS_19GreedyRewriteConfigEPbS9_",
     ArrayRef<Operation *> ops, const FrozenRewritePatternSet &patterns,
     GreedyRewriteConfig config, bool *changed, bool *allErased) {
  // clang-format on
  auto call = [&] {
    return realApplyToOperations(ops, patterns, config, changed, allErased);
  };
  return activeTracer && !ops.empty() ? runGreedily(ops.front(), config, call)
                                      : call();
}

// clang-format off
WRAP(void, WalkAndApply, "_ZN4mlir20walkAndApplyPatternsEPNS_9OperationERKNS_23FrozenRewritePatternSetEPNS_12RewriterBase8ListenerE",
     Operation *root, const FrozenRewritePatternSet &patterns,
     RewriterBase::Listener *original) {
  // clang-format on
  if (!activeTracer)
    return realWalkAndApply(root, patterns, original);
  StepListener listener(activeTracer->observer, original);
  PatternWatch watch(activeTracer->observer);
  (void)activeTracer->runDriver("walk", root, watch, StepOutcome::Failed, [&] {
    realWalkAndApply(root, patterns, &listener);
    return success();
  });
}
// NOLINTEND(misc-use-internal-linkage)
