#pragma once

#include "observe/Observer.h"

namespace explorer {

/// How a driver's run ended.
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
  /// By a hazard, a check, an exception or a failure of MLIR.
  Stopped,
  Converted,
  /// The conversion driver failed, and undid what it had done.
  NotLegalized,
};

/// Equal for IR that prints the same, whatever the addresses and locations.
llvm::hash_code hashStructure(mlir::Operation *root);

/// Tells a run that will never end from one that is only long, and stops it.
///
/// Once a run has made more changes than converging ones do, it keeps the hash
/// of the IR at checkpoints ever further apart (Brent's method, which finds a
/// cycle of any length) and watches for that IR to come back.
class TerminationWatch : public Subscriber {
public:
  TerminationWatch(Observer &observer, mlir::Operation *root);

  /// Whether the driver's own limits count iterations, or each pattern too.
  /// What repeats while the run comes closer to a limit is not endless.
  bool limitsIterations = false;
  bool limitsPatterns = false;
  /// A pass may well multiply the IR, so for its drivers only a cycle counts.
  bool allowsGrowth = false;

  /// Why this watch stopped the run, if it did.
  std::optional<Ending> getEnding() const { return ending; }

private:
  /// What a step that changed the IR did, and to which operation.
  struct Cause {
    StepKind kind;
    int32_t pattern;
    mlir::OperationName name;
    Id origin;
    /// In a run without origins, locations tell operations apart.
    mlir::LocationAttr location;
    bool operator==(const Cause &) const = default;
  };

  struct Checkpoint {
    Cause cause;
    int64_t size;
    llvm::hash_code hash;
  };

  void changed(const Step *step, const Change &change) override;
  void stepEnded(const Step &step, bool isKept) override;
  std::optional<Ending> judge(Cause cause);
  bool hasReturned(Cause cause);
  Problem explain(Ending why);

  Observer &observer;
  mlir::Operation *root;
  /// The number of operations under the root, as the listener is told.
  int64_t size = 0;
  int64_t initialSize;
  int64_t nextCheckpoint;
  int64_t changes = 0;
  int64_t work = 0;
  /// Operations hashed so far, kept in proportion to `work`.
  int64_t hashed = 0;
  int32_t iteration = 1;
  int repeats = 0;
  std::optional<Checkpoint> checkpoint;
  /// The distinct causes since the checkpoint, and where each first was.
  llvm::SmallVector<std::pair<Cause, Place>> culprits;
  std::optional<Ending> ending;
};

} // namespace explorer
