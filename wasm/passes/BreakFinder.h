#pragma once

#include "observe/Observer.h"

namespace explorer {

/// Finds the step of one pass after which the IR no longer verifies, and stays
/// so. A pass may go through invalid IR on its way, so the last such step is
/// the one that counts.
class BreakFinder : Subscriber {
public:
  /// `pass` is the row of a pass that has left invalid IR.
  BreakFinder(Observer &observer, int32_t pass) : pass(pass) {
    observer.subscribe(*this);
  }

  /// The step, which may be the pass itself; -1 if the search was too costly.
  int32_t getCulprit() const { return budget < 0 ? -1 : culprit; }

private:
  void stepBegan(Step &step) override;
  void stepEnding(const Step &step, bool isApplied) override;
  void check(int32_t suspect);

  int32_t pass;
  /// The operation that the pass runs on, while it does.
  mlir::Operation *subject = nullptr;
  /// The IR is not meant to verify while a conversion is under way.
  int legalizations = 0;
  /// How many more operations may be verified.
  int64_t budget = 4'000'000;
  int32_t culprit = -1;
};

} // namespace explorer
