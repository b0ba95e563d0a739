#pragma once

#include "rewrite/RewriteTrace.h"

namespace explorer {

/// Tells a run that will never end from one that is only long.
///
/// Once a run has made more changes than converging ones do, it keeps the hash
/// of the IR at checkpoints ever further apart (Brent's method, which finds a
/// cycle of any length) and watches for that IR to come back.
class TerminationWatch {
public:
  /// What a step that changed the IR did, and to which operation.
  struct Cause {
    StepKind kind;
    int pattern;
    int32_t name;
    Id origin;
    bool operator==(const Cause &) const = default;
  };

  TerminationWatch(mlir::Operation *root, int64_t size)
      : root(root), initialSize(size), nextCheckpoint(16 + (2 * size)) {}

  /// `size` is the number of operations now.
  std::optional<Ending> afterChange(Cause cause, int64_t size);

  /// Call when the run has come closer to one of the driver's own limits: what
  /// has repeated up to now does not make it endless.
  void sawProgress() { repeats = 0; }

  /// An iteration costs as much as a change of each operation.
  void sawIteration(int64_t size) { work += size; }

  /// The distinct causes in the cycle, or else of the latest changes.
  llvm::ArrayRef<Cause> getCulprits() const { return culprits; }
  int64_t getChangeCount() const { return changes; }
  int64_t getInitialSize() const { return initialSize; }

private:
  bool hasReturned(Cause cause, int64_t size);

  struct Checkpoint {
    Cause cause;
    int64_t size;
    llvm::hash_code hash;
  };

  mlir::Operation *root;
  int64_t initialSize;
  int64_t nextCheckpoint;
  int64_t changes = 0;
  int64_t work = 0;
  /// Operations hashed so far, kept in proportion to `work`.
  int64_t hashed = 0;
  int repeats = 0;
  std::optional<Checkpoint> checkpoint;
  llvm::SmallVector<Cause> culprits;
};

} // namespace explorer
