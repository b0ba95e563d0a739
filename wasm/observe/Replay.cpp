#include "observe/Replay.h"

using namespace explorer;

Replay::Replay(Observer &observer, IndexRange range, Snapshots &snapshots)
    : observer(observer), range(range), snapshots(snapshots) {
  observer.subscribe(*this);
  if (isWanted(0))
    takeSnapshot();
}

int32_t Replay::takeSnapshot(bool generic) {
  isStale |= std::exchange(wasGeneric, generic) != generic;
  if (std::exchange(isStale, false))
    snapshots.listings.push_back(
        observer.getDocument().snapshot({.generic = generic}));
  return static_cast<int32_t>(snapshots.listings.size()) - 1;
}

void Replay::stepBegan(Step &step) {
  legalizations += step.kind == StepKind::Legalization ? 1 : 0;
  if (hasOwnCode(step.kind)) {
    isStale = true;
    observer.getDocument().noteEdit();
    if (isWanted(step.row + 1))
      takeSnapshot(legalizations > 0);
  }
  if (!isWanted(step.row))
    return;
  ++openCount;
  // A fold in place has changed the IR by the time that it is known to be a
  // step, so the IR before it is the one that the previous step left.
  const size_t index = step.row - range.begin;
  snapshots.before.resize(index + 1);
  snapshots.after.resize(index + 1);
  snapshots.before[index] = takeSnapshot(legalizations > 0);
}

void Replay::stepEnded(const Step &step, bool isKept) {
  // The IR counts as unchanged only after one of MLIR's own steps, because a
  // pattern of the host's may have changed it without telling the rewriter.
  const bool isIdle = (step.outcome == StepOutcome::Failed ||
                       step.outcome == StepOutcome::Unchanged) &&
                      !observer.isUsers(step) && !hasOwnCode(step.kind);
  finishStep(step, isKept, isIdle);
}

void Replay::mismatched(Step &step, llvm::StringRef) {
  stepBegan(step);
  finishStep(step, /*isKept=*/true, /*isIdle=*/true);
}

void Replay::finishStep(const Step &step, bool isKept, bool isIdle) {
  // A run that was abandoned in a conversion has left the IR half converted,
  // and only the generic form can print that.
  const bool generic =
      legalizations > 0 || (wasGeneric && observer.isStopped());
  legalizations -= step.kind == StepKind::Legalization ? 1 : 0;
  isStale |= isKept && !isIdle;
  if (isWanted(step.row)) {
    --openCount;
    const size_t index = step.row - range.begin;
    if (isKept) {
      snapshots.after[index] = takeSnapshot(generic);
    } else {
      snapshots.before.resize(index);
      snapshots.after.resize(index);
    }
  }
  if (isWanted(observer.getRowCount()))
    takeSnapshot(generic);
  else if (isDone() && !observer.runsPasses)
    observer.stop(std::nullopt);
}
