#include "passes/ConversionWatch.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace explorer;

/// The driver's own listener hears of changes only after the conversion has
/// succeeded, and giving it one changes how it inlines blocks. So ours stands
/// between the rewriter and what the rewriter reports to.
bool ConversionWatch::listen(OpBuilder &builder, Call call) {
  if (isListening)
    return call();
  OpBuilder::Listener *original = builder.getListener();
  StepListener listener(observer, original);
  const llvm::SaveAndRestore listening(isListening, true);
  builder.setListener(&listener);
  const bool result = call();
  builder.setListener(original);
  return result;
}

bool ConversionWatch::askTarget(Operation *op, Call call) {
  timesAskedFirst += op == first ? 1 : 0;
  if (timesAskedFirst < 2)
    return call();
  if (frames.empty() || !std::exchange(frames.back().isAskedAgain, false)) {
    observer.enter(StepKind::Legalization, op);
    frames.push_back({op});
  }
  const bool isLegal = call();
  if (isLegal)
    endLegalization(tracer.judgeSuccess());
  return isLegal;
}

void ConversionWatch::endLegalization(StepOutcome outcome) {
  frames.pop_back();
  tracer.leave(outcome);
  if (frames.empty() || frames.back().constantsLeft == 0)
    return;
  if (outcome == StepOutcome::Failed) {
    frames.back().constantsLeft = 0;
    tracer.leave(StepOutcome::RolledBack);
  } else if (--frames.back().constantsLeft == 0) {
    acceptFold();
  }
}

void ConversionWatch::acceptFold() {
  reportRemoval(frames.back().op, frames.back().values);
  observer.end(/*isApplied=*/true);
  endLegalization(StepOutcome::Applied);
}

bool ConversionWatch::tryFold(OpBuilder &builder, Operation *op, Call call,
                              SmallVectorImpl<Value> &values,
                              SmallVectorImpl<Operation *> &constants) {
  observer.enter(StepKind::Fold, op);
  if (!listen(builder, call)) {
    observer.end(/*isApplied=*/false);
    return false;
  }
  Frame &frame = frames.back();
  frame.values.assign(values.begin(), values.end());
  frame.constantsLeft = constants.size();
  frame.isAskedAgain = values.empty();
  if (frame.isAskedAgain) {
    ++frame.roundsLeft;
    observer.report({ChangeKind::Modified, op});
    observer.end(/*isApplied=*/true);
  } else if (constants.empty()) {
    acceptFold();
  }
  return true;
}

void ConversionWatch::reportRemoval(Operation *op, ValueRange values) {
  if (!values.empty())
    observer.report({ChangeKind::Replaced, op, values});
  observer.report({ChangeKind::Erased, op});
}

std::string ConversionWatch::explainFailure(OperationName name,
                                            int tried) const {
  const auto &byRoot = patterns.getOpSpecificNativePatterns();
  const auto rooted = byRoot.find(name);
  const int count =
      rooted == byRoot.end() ? 0 : static_cast<int>(rooted->second.size());
  if (count == 0 && !observer.getCatalogue().hasPdlFor(name.getStringRef()))
    return "no pattern has this root";
  if (tried >= count)
    return "every pattern that has this root failed";
  return (Twine(count - tried) + " of the " + Twine(count) +
          " patterns that have this root could not be tried: the driver "
          "leaves out one that it is already inside, and one that declares "
          "results which cannot be legalized")
      .str();
}

bool ConversionWatch::matchAndRewrite(Operation *op, PatternRewriter &rewriter,
                                      PatternCallbacks callbacks, Match match) {
  const OperationName name = op->getName();
  int tried = 0;
  bool hasAsked = false;
  auto findMismatches = [&] {
    if (!std::exchange(hasAsked, true) && observer.findMismatches)
      observer.findMismatches(op, rewriter);
  };
  auto canApply = [&](const Pattern &pattern) {
    findMismatches();
    if (observer.isStopped() || !callbacks.canApply(pattern))
      return false;
    tried += pattern.getRootKind() ? 1 : 0;
    observer.begin(StepKind::Pattern, op).rewriter = &rewriter;
    if (const int32_t row = observer.getCatalogue().rowOf(pattern); row >= 0)
      observer.identifyPattern(row);
    return true;
  };
  auto onFailure = [&](const Pattern &pattern) {
    callbacks.onFailure(pattern);
    if (observer.getOpenStep()->changeCount > 0 && !observer.isStopped())
      observer.endAs(StepOutcome::RolledBack);
    else
      observer.end(/*isApplied=*/false);
  };
  // The driver legalizes the pattern's results in its callback. If that fails,
  // the applicator goes on to `onFailure`.
  auto onSuccess = [&](const Pattern &pattern) {
    const llvm::SaveAndRestore<DriverWatch *> watching(activeWatch, this);
    if (failed(callbacks.onSuccess(pattern)))
      return failure();
    observer.end(/*isApplied=*/true);
    return success();
  };
  const bool isLegalized =
      listen(rewriter, [&] { return match({canApply, onFailure, onSuccess}); });
  findMismatches();
  if (!isLegalized && frames.back().roundsLeft-- > 0)
    return false;
  if (!isLegalized)
    observer.reportMatchFailure(explainFailure(name, tried));
  endLegalization(isLegalized ? StepOutcome::Applied : StepOutcome::Failed);
  return isLegalized;
}
