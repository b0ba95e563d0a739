#pragma once

#include "observe/Observer.h"
#include "observe/StepTrace.h"

namespace explorer {

/// Prints the IR around the steps of `range`, and stops the run after them.
/// Make it just before the first step.
class Replay : public Subscriber {
public:
  Replay(Observer &observer, IndexRange range, Snapshots &snapshots);

private:
  void stepBegan(Step &step) override;
  void stepEnded(const Step &step, bool isKept) override;
  void changed(const Step *step, const Change &change) override {
    isStale = true;
  }
  bool isWanted(int32_t row) const {
    return row >= range.begin && row < range.end;
  }
  int32_t takeSnapshot();

  Observer &observer;
  IndexRange range;
  Snapshots &snapshots;
  /// Whether the IR may differ from the last snapshot.
  bool isStale = true;
  /// How many of the wanted steps have begun and not ended.
  int openCount = 0;
};

} // namespace explorer
