#include "observe/Recorder.h"

using namespace mlir;
using namespace explorer;

Recorder::Recorder(Observer &observer, StepTrace &trace)
    : document(observer.getDocument()), trace(trace) {
  observer.subscribe(*this);
  observer.wantsReasons = true;
}

void Recorder::stepBegan(Step &step) {
  const Id node = document.getHandles().idOf(step.op);
  step.origin =
      document.getOutline().has(node) ? node : origins.lookup_or(node, noId);
  open.push_back({node, -1, pending.size()});
}

void Recorder::changed(const Step *step, const Change &change) {
  if (!step)
    return;
  Handles &handles = document.getHandles();
  const Id id = handles.idOf(change.node);
  if (change.kind == ChangeKind::Inserted && step->origin != noId)
    origins[id] = step->origin;
  Operation *owner = ownerOf(change.node);
  const Value first =
      change.replacements.empty() ? Value() : change.replacements.front();
  pending.push_back({change.kind, id,
                     strings.intern(owner ? owner->getName() : step->name),
                     handles.idOf(first ? first.getDefiningOp() : nullptr)});
}

void Recorder::matchFailed(StringRef reason) {
  if (!open.empty())
    open.back().reason = strings.intern(reason);
}

void Recorder::mismatched(Step &step, StringRef reason) {
  stepBegan(step);
  matchFailed(reason);
  stepEnded(step, /*isKept=*/true);
}

void Recorder::stepEnded(const Step &step, bool isKept) {
  const OpenStep ended = open.pop_back_val();
  if (!isKept)
    return pending.resize(ended.firstPending);

  // Columns are written by row and not appended to, because an inner step ends
  // before the step around it, whose row comes first.
  auto write = [row = static_cast<size_t>(step.row)](auto &column, auto value) {
    if (column.size() == row)
      return column.push_back(value);
    if (column.size() < row)
      column.resize(row + 1);
    column[row] = value;
  };
  write(trace.kinds, step.kind);
  write(trace.outcomes, step.outcome);
  write(trace.parents, step.parent);
  write(trace.iterations, step.iteration);
  write(trace.patterns, step.pattern);
  write(trace.labels, step.label.empty() ? -1 : strings.intern(step.label));
  write(trace.nodes, ended.node);
  write(trace.names, strings.intern(step.name));
  write(trace.origins, step.origin);
  write(trace.reasons,
        step.outcome == StepOutcome::Applied ? -1 : ended.reason);
  write(trace.firstChanges, static_cast<int32_t>(trace.changeKinds.size()));
  write(trace.changeCounts,
        static_cast<int32_t>(pending.size() - ended.firstPending));
  for (const PendingChange &change :
       llvm::drop_begin(pending, ended.firstPending)) {
    trace.changeKinds.push_back(change.kind);
    trace.changeNodes.push_back(change.node);
    trace.changeNames.push_back(change.name);
    trace.changeOthers.push_back(change.other);
  }
  pending.resize(ended.firstPending);
}
