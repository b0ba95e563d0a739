#pragma once

#include "observe/Observer.h"
#include "observe/StepTrace.h"

namespace explorer {

/// Fills a StepTrace with steps and their changes. It has to be the first
/// subscriber, because it gives each step its origin.
class Recorder : public Subscriber {
public:
  Recorder(Observer &observer, StepTrace &trace);

  /// Completes the trace. Call it when the run is over.
  void finish() { trace.strings = strings.getStrings(); }

private:
  void stepBegan(Step &step) override;
  void changed(const Step *step, const Change &change) override;
  void matchFailed(llvm::StringRef reason) override;
  void mismatched(Step &step, llvm::StringRef reason) override;
  void stepEnded(const Step &step, bool isKept) override;

  struct OpenStep {
    Id node;
    int32_t reason;
    size_t firstPending;
  };

  struct PendingChange {
    ChangeKind kind;
    Id node;
    int32_t name;
    Id other;
  };

  Document &document;
  StepTrace &trace;
  Interner strings;
  llvm::SmallVector<OpenStep> open;
  /// The changes of the open steps wait here. They are written when a step
  /// ends, so that each step's changes stand together however the steps nest.
  std::vector<PendingChange> pending;
  /// This maps each operation that a step created to the node of the Outline
  /// that it was made from.
  llvm::DenseMap<Id, Id> origins;
};

} // namespace explorer
