#pragma once

#include "observe/Observer.h"
#include "passes/Lifetimes.h"
#include "passes/PipelineTrace.h"

namespace explorer {

/// A Lineage records which step made each operation, and which step erased it.
///
/// The step is the one that was open at the time, except for work that a
/// conversion puts off until its end. There it erases what its patterns have
/// replaced, and casts the new values for the users that still want the old
/// types. Both are put down to the pattern that caused them.
class Lineage : public Lifetimes, Subscriber {
public:
  Lineage(Observer &observer, PipelineTrace &trace, Details &details);

private:
  void created(mlir::Operation *op) override;
  void destroyed(mlir::Operation *op) override;
  void stepBegan(Step &step) override;
  void changed(const Step *step, const Change &change) override;
  void stepEnded(const Step &step, bool isKept) override;

  Id track(mlir::Operation *op);
  int32_t getOpenRow();
  void noteWork();
  int32_t findSupplier(mlir::Value value);

  struct Promise {
    Id node;
    int32_t row;
  };

  Observer &observer;
  PipelineTrace &trace;
  Details &details;
  int legalizations = 0;
  /// These hold the erasures that conversions have put off, in order and by
  /// operation.
  std::vector<Promise> promises;
  llvm::DenseMap<Id, int32_t> promised;
  /// This maps each replacement value, and each inserted block, to the step
  /// that supplied it.
  llvm::DenseMap<void *, int32_t> suppliers;
  /// This lists what a driver has made by itself since the latest erasure. A
  /// conversion ends by building the real thing for each cast that it has put
  /// in as a placeholder, and then erasing that cast.
  llvm::SmallVector<Id> materialized;
  /// This lists what was made or erased since the latest step began.
  llvm::SmallVector<Id> recent;
};

} // namespace explorer
