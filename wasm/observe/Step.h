#pragma once

#include "ir/Document.h"
#include "mlir/IR/PatternMatch.h"

namespace explorer {

enum class StepKind : uint8_t {
  Pattern,
  Fold,
  DeadCode,
  /// A constant merged with an equal one, or moved up, before an iteration.
  Constant,
  UnreachableBlocks,
  RegionSimplification,
  /// The passes that are nested under an operation, such as `func.func(...)`.
  Pipeline,
  Pass,
  /// One call of a driver by a pass.
  Driver,
  /// All that a dialect conversion does about one operation.
  Legalization,
  /// One operation of a transform script.
  Transform,
};

/// Whether such a step runs code of its own between the steps that it holds,
/// which may change the IR without a word to any listener.
inline bool hasOwnCode(StepKind kind) {
  return kind == StepKind::Pass || kind == StepKind::Driver ||
         kind == StepKind::Transform;
}

enum class StepOutcome : uint8_t {
  Applied,
  Failed,
  /// A guard, an exception or a failure of MLIR ended the run in this step.
  Stopped,
  /// It succeeded, and had nothing to change.
  Unchanged,
  /// It changed the IR, and a dialect conversion undid that.
  RolledBack,
};

enum class ChangeKind : uint8_t {
  Inserted,
  Moved,
  Replaced,
  Modified,
  Erased,
  BlockInserted,
  BlockErased,
  /// The step changed the IR, and MLIR did not say how.
  Unreported,
};

/// One thing that MLIR does, from when it begins until it ends. Steps nest.
struct Step {
  StepKind kind;
  /// The operation that it works on. This dangles once `hasErasedOp` is set,
  /// and may dangle after a change that MLIR did not report.
  mlir::Operation *op;
  mlir::OperationName name;
  mlir::Location location;
  /// Its number in the run. Steps are numbered in the order in which they
  /// begin.
  int32_t row;
  int32_t parent;
  int32_t iteration;
  /// A row of the Catalogue, or -1.
  int32_t pattern = -1;
  /// The name of a pass, a pipeline or a driver. It has to outlive the step.
  llvm::StringRef label = {};
  /// The rewriter that the driver gave to the pattern.
  mlir::PatternRewriter *rewriter = nullptr;
  /// The node of the Outline that `op` is or was made from. The Recorder sets
  /// it, so it is unknown in a run that is not recorded.
  Id origin = noId;
  int changeCount = 0;
  bool hasErasedOp = false;
  /// Whether a step inside this one was applied.
  bool hasAppliedPart = false;
  /// Set when the step has ended.
  StepOutcome outcome = StepOutcome::Stopped;
};

/// One change of the IR. An erasure is reported before it happens.
struct Change {
  ChangeKind kind;
  Node node;
  mlir::ValueRange replacements = {};
  /// The block that a moved operation came from.
  mlir::Block *previousBlock = nullptr;
};

/// Hears what an Observer sees. Any of its functions may stop the run.
class Subscriber {
public:
  virtual ~Subscriber() = default;

  virtual void stepBegan(Step &step) {}
  /// The step's pattern is known, and has not yet changed anything.
  virtual void patternBegan(const Step &step) {}
  /// `step` is null for a change outside every step.
  virtual void changed(const Step *step, const Change &change) {}
  virtual void matchFailed(llvm::StringRef reason) {}
  /// A PDL pattern did not match. MLIR tells nobody of that, so this is all
  /// that is heard of the step, which has already ended.
  virtual void mismatched(Step &step, llvm::StringRef reason) {}
  /// The step has done its work. If the run is stopped now, it is at this step.
  virtual void stepEnding(const Step &step, bool isApplied) {}
  /// A step that is not kept gives its row to the next one.
  virtual void stepEnded(const Step &step, bool isKept) {}
};

} // namespace explorer
