#pragma once

#include "observe/Observer.h"
#include "observe/StepTrace.h"

namespace explorer {

/// A Replay prints the IR around the steps of `range`, and stops a driver's run
/// after them. Construct it just before the first step.
class Replay : public Subscriber {
public:
  Replay(Observer &observer, IndexRange range, Snapshots &snapshots);

  /// Whether the steps of the range have all ended.
  bool isDone() const {
    return observer.getRowCount() >= range.end && openCount == 0;
  }

private:
  void stepBegan(Step &step) override;
  void stepEnded(const Step &step, bool isKept) override;
  void mismatched(Step &step, llvm::StringRef reason) override;
  void finishStep(const Step &step, bool isKept, bool isIdle);
  void changed(const Step *step, const Change &change) override {
    isStale = true;
  }
  bool isWanted(int32_t row) const {
    return row >= range.begin && row < range.end;
  }
  int32_t takeSnapshot(bool generic = false);

  Observer &observer;
  IndexRange range;
  Snapshots &snapshots;
  /// Whether the IR may differ from the last snapshot.
  bool isStale = true;
  bool wasGeneric = false;
  /// This counts the open legalizations. Until a conversion ends, old and new
  /// operations stand side by side, and only the generic form is safe to print.
  int legalizations = 0;
  /// This counts the wanted steps that have begun and not ended.
  int openCount = 0;
};

} // namespace explorer
