#include "rewrite/Recorder.h"

using namespace mlir;
using namespace explorer;

Id Recorder::originOf(Id id) const {
  return document.getOutline().has(id) ? id : origins.lookup_or(id, noId);
}

Place Recorder::placeOf(Id origin) const {
  const Outline &outline = document.getOutline();
  return outline.has(origin)
             ? Place{outline.lines[origin], outline.columns[origin]}
             : Place();
}

void Recorder::begin(StepKind kind, Operation *op) {
  const Id node = keepsSteps ? document.getHandles().idOf(op) : noId;
  open = {kind,          -1,   op,
          op->getName(), node, keepsSteps ? originOf(node) : noId};
}

void Recorder::addChange(ChangeKind kind, Node node, Operation *other) {
  if (!open)
    return;
  ++open->changeCount;
  if (!keepsSteps)
    return;
  Handles &handles = document.getHandles();
  const Id id = handles.idOf(node);
  if (kind == ChangeKind::Inserted)
    origins[id] = open->origin;
  Operation *owner = ownerOf(node);
  trace.changeKinds.push_back(kind);
  trace.changeNodes.push_back(id);
  trace.changeNames.push_back(
      strings.intern(owner ? owner->getName() : open->name));
  trace.changeOthers.push_back(handles.idOf(other));
}

void Recorder::setReason(StringRef reason) {
  if (open)
    open->reason = strings.intern(reason);
}

void Recorder::end(StepOutcome outcome) {
  const std::optional<Step> step = std::exchange(open, std::nullopt);
  if (!step)
    return;
  if (outcome == StepOutcome::Failed && step->changeCount == 0 &&
      ++failedSteps > maxFailedSteps) {
    ++trace.omittedSteps;
    return;
  }
  ++stepCount;
  if (!keepsSteps)
    return;
  trace.kinds.push_back(step->kind);
  trace.outcomes.push_back(outcome);
  trace.iterations.push_back(trace.iterationCount);
  trace.patterns.push_back(step->pattern);
  trace.nodes.push_back(step->node);
  trace.names.push_back(strings.intern(step->name));
  trace.origins.push_back(step->origin);
  trace.reasons.push_back(outcome == StepOutcome::Applied ? -1 : step->reason);
  trace.firstChanges.push_back(static_cast<int32_t>(trace.changeKinds.size()) -
                               step->changeCount);
}

RewriteTrace Recorder::finish() && {
  trace.strings = strings.getStrings();
  return std::move(trace);
}
