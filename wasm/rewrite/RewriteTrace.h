#pragma once

#include "ir/Document.h"

namespace explorer {

enum class StepKind : uint8_t {
  Pattern,
  Fold,
  DeadCode,
  /// A constant merged with an equal one, or moved up, before an iteration.
  Constant,
  UnreachableBlocks,
  RegionSimplification,
};

enum class StepOutcome : uint8_t {
  Applied,
  Failed,
  /// A guard or an exception ended the run in this step.
  Stopped,
};

enum class ChangeKind : uint8_t {
  Inserted,
  Moved,
  /// `other` is the operation that defines the first replacement, if any.
  Replaced,
  Modified,
  Erased,
  BlockInserted,
  BlockErased,
  /// The step changed the IR, and MLIR did not say how.
  Unreported,
};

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
  /// By a hazard, a check or an exception.
  Stopped,
};

enum class PatternOrigin : uint8_t { Canonicalization, Pdl, Host };

struct PatternInfo {
  std::string name;
  PatternOrigin origin = PatternOrigin::Canonicalization;
  /// Where it is written, for the user's own patterns.
  std::string file;
  Place place;
  /// The name of the operations that it is tried on; empty if not just one.
  std::string root;
  int benefit = 0;
  bool enabled = true;
  /// MLIR reports nothing of a PDL pattern that does not match.
  int attempts = 0;
  int hits = 0;
};

struct RewriteTrace {
  /// One row for each step.
  std::vector<StepKind> kinds;
  std::vector<StepOutcome> outcomes;
  /// From 1.
  std::vector<int32_t> iterations;
  /// A row of `catalogue`, or -1.
  std::vector<int32_t> patterns;
  /// The operation, and its name in `strings`.
  std::vector<Id> nodes;
  std::vector<int32_t> names;
  /// The node of the Outline that the operation is, or was made from; or -1.
  std::vector<Id> origins;
  /// Why the pattern failed, in `strings`; -1 if it gave no reason.
  std::vector<int32_t> reasons;
  /// The step's changes are the rows from here to the next step's.
  std::vector<int32_t> firstChanges;

  /// One row for each change. For a block, the name is its owner's.
  std::vector<ChangeKind> changeKinds;
  std::vector<Id> changeNodes;
  std::vector<int32_t> changeNames;
  std::vector<Id> changeOthers;

  std::vector<std::string> strings;
  std::vector<PatternInfo> catalogue;
  /// Failed attempts that are counted in `catalogue`, but have no row.
  int omittedSteps = 0;
  int iterationCount = 0;
  Ending ending = Ending::Stopped;
  Objection problem;

  /// In a replay: the IR before the first step asked for, and after each.
  /// A step that changed nothing has an empty text.
  std::vector<Listing> snapshots;
};

} // namespace explorer
