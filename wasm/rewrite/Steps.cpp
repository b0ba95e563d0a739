#include "rewrite/Rewrite.h"

using namespace mlir;
using namespace explorer;

void Rewrite::beginStep(StepKind kind, Operation *op) {
  recorder.begin(kind, op);
  stepLocation = op->getLoc();
  if (!check)
    return;
  check->beforeStep(op);
  if (kind == StepKind::Pattern)
    check->beforePattern();
}

void Rewrite::identifyPattern(int row) {
  if (row < 0)
    return;
  Recorder::Step &step = *recorder.getOpenStep();
  step.pattern = row;
  PatternInfo &pattern = patterns.getCatalogue()[row];
  ++pattern.attempts;
  if (listener)
    listener->patternBegan(pattern, step.op);
}

void Rewrite::endPattern(bool succeeded) {
  const Recorder::Step &step = *recorder.getOpenStep();
  PatternInfo &pattern = patterns.getCatalogue()[step.pattern];
  if (!succeeded && rewriter.hasErasedMatch())
    blamePattern(ProblemKind::Hazard,
                 "reported failure after erasing its operation, on which the "
                 "driver would try the next pattern");
  if (check && !isStopped())
    if (auto fault = check->judgePattern(succeeded, step.changeCount))
      blamePattern(ProblemKind::Check, *fault);
  if (succeeded && !isStopped())
    ++pattern.hits;
  if (succeeded && pattern.origin == PatternOrigin::Canonicalization)
    document.getHandles().distrust();
  if (listener && !isStopped())
    listener->patternEnded(pattern, succeeded);
  endStep(succeeded);
}

void Rewrite::endOpenStep() {
  const Recorder::Step *step = recorder.getOpenStep();
  if (step && step->changeCount == 0)
    recorder.discard();
  else if (step)
    endStep(/*applied=*/true);
}

void Rewrite::endStep(bool applied) {
  const Recorder::Step step = *recorder.getOpenStep();
  if (step.kind == StepKind::Fold)
    document.getHandles().distrust();

  if (Objection invalid = check && applied && !isStopped() ? check->verifyStep()
                                                           : std::nullopt) {
    Problem problem(ProblemKind::Check,
                    "the IR does not verify after " + describeOpenStep(),
                    placeOfOpenStep());
    stop(std::move(problem).note(invalid->message, invalid->place));
  }
  const int32_t index = recorder.getStepIndex();
  recorder.end(isStopped() ? StepOutcome::Stopped
               : applied   ? StepOutcome::Applied
                           : StepOutcome::Failed);
  if (applied && !isStopped())
    watchTermination(step);
  if (recorder.getStepIndex() > index)
    takeSnapshot(
        step.kind != StepKind::Pattern || applied || step.changeCount > 0 ||
        patterns.getCatalogue()[step.pattern].origin == PatternOrigin::Host);
}

void Rewrite::watchTermination(const Recorder::Step &step) {
  if (step.kind == StepKind::Pattern && options.driver == Driver::Greedy &&
      options.maxRewrites != GreedyRewriteConfig::kNoLimit &&
      options.maxIterations != GreedyRewriteConfig::kNoLimit)
    termination.sawProgress();
  // Without a Trace there are no origins, and locations tell operations apart.
  const Id origin =
      options.trace ? step.origin : static_cast<Id>(hash_value(stepLocation));
  if (auto why = termination.afterChange(
          {step.kind, step.pattern, recorder.intern(step.name), origin}, size))
    stop(describeEndless(*why), *why);
}

void Rewrite::takeSnapshot(bool changed) {
  const int32_t done = recorder.getStepIndex();
  if (!options.replay || done < options.replay->begin ||
      done > options.replay->end)
    return;
  std::vector<Listing> &snapshots = recorder.getTrace().snapshots;
  snapshots.push_back(changed || snapshots.empty() ? document.list()
                                                   : Listing());
  if (done == options.replay->end)
    stop(std::nullopt);
}

void Rewrite::report(ChangeKind kind, Node node, ValueRange replacements) {
  const Value first = replacements.empty() ? Value() : replacements.front();
  recorder.addChange(kind, node, first ? first.getDefiningOp() : nullptr);
  if (listener && !isStopped())
    observe(nullptr, [&] { listener->changed(kind, node, replacements); });
}

void Rewrite::notifyOperationInserted(Operation *op,
                                      OpBuilder::InsertPoint previous) {
  if (previous.isSet())
    return report(ChangeKind::Moved, op);
  ++size;
  if (!document.release(op))
    document.getHandles().markCreated(op);
  report(ChangeKind::Inserted, op);
}

void Rewrite::notifyBlockInserted(Block *block, Region *, Region::iterator) {
  report(ChangeKind::BlockInserted, block);
}

void Rewrite::notifyOperationModified(Operation *op) {
  report(ChangeKind::Modified, op);
}

void Rewrite::notifyOperationReplaced(Operation *op, Operation *replacement) {
  notifyOperationReplaced(op, replacement->getResults());
}

void Rewrite::notifyOperationReplaced(Operation *op, ValueRange replacements) {
  report(ChangeKind::Replaced, op, replacements);
}

void Rewrite::notifyOperationErased(Operation *op) {
  --size;
  if (check)
    check->willErase(op);
  report(ChangeKind::Erased, op);
  walker.willErase(op, describeErasure());
}

void Rewrite::notifyBlockErased(Block *block) {
  report(ChangeKind::BlockErased, block);
  walker.willErase(block, describeErasure());
}

void Rewrite::notifyMatchFailure(Location location,
                                 function_ref<void(Diagnostic &)> explain) {
  if (!options.trace && !listener)
    return;
  Diagnostic diagnostic(location, DiagnosticSeverity::Remark);
  explain(diagnostic);
  const std::string reason = diagnostic.str();
  recorder.setReason(reason);
  if (listener && !isStopped())
    listener->matchFailed(reason);
}
