#pragma once

#include "observe/Observer.h"

namespace explorer {

/// An Ending says how a driver's run ended.
enum class Ending : uint8_t {
  Converged,
  /// The walk driver made its one pass.
  Walked,
  /// The last iteration that was allowed still changed something.
  OutOfIterations,
  Cycle,
  EndlessFold,
  Growth,
  /// The run went on and on, though it neither repeated itself nor grew.
  TooLong,
  /// A hazard, a check, an exception or a failure of MLIR stopped the run.
  Stopped,
  Converted,
  /// The conversion driver failed, and undid what it had done.
  NotLegalized,
};

/// A TerminationWatch tells a run that will never end from one that is only
/// long, and stops the endless one.
///
/// Once a run has made more changes than converging ones do, it keeps the hash
/// of the IR at checkpoints ever further apart (Brent's method, which finds a
/// cycle of any length) and watches for that IR to come back.
class TerminationWatch : public Subscriber {
public:
  TerminationWatch(Observer &observer, mlir::Operation *root);

  /// These say whether the driver's own limits count iterations, and whether
  /// they count each pattern too. A run that repeats itself while it comes
  /// closer to a limit is not endless.
  bool limitsIterations = false;
  bool limitsPatterns = false;
  /// Whether growth is let be. A pass may well multiply the IR, so its drivers
  /// are stopped only for a cycle.
  bool allowsGrowth = false;

  /// Returns why this watch stopped the run, if it did.
  std::optional<Ending> getEnding() const { return ending; }

private:
  /// A Cause says what a step that changed the IR did, and to which operation.
  struct Cause {
    StepKind kind;
    int32_t pattern;
    mlir::OperationName name;
    Id origin;
    /// In a run that records no origins, this location tells operations apart.
    mlir::LocationAttr location;
    bool operator==(const Cause &) const = default;
  };

  struct Checkpoint {
    Cause cause;
    int64_t size;
    uint64_t hash;
  };

  void changed(const Step *step, const Change &change) override;
  void stepEnded(const Step &step, bool isKept) override;
  std::optional<Ending> judge(Cause cause);
  bool hasReturned(Cause cause);
  Problem explain(Ending why);

  Observer &observer;
  mlir::Operation *root;
  /// This counts the operations under the root, going by what the listener is
  /// told.
  int64_t size = 0;
  int64_t initialSize;
  int64_t nextCheckpoint;
  int64_t changes = 0;
  int64_t work = 0;
  /// This counts the operations hashed so far, which is kept in proportion to
  /// `work`.
  int64_t hashed = 0;
  int32_t iteration = 1;
  int repeats = 0;
  std::optional<Checkpoint> checkpoint;
  /// This lists the distinct causes since the checkpoint, with the place where
  /// each first occurred.
  llvm::SmallVector<std::pair<Cause, Place>> culprits;
  std::optional<Ending> ending;
};

} // namespace explorer
