#pragma once

#include "observe/Catalogue.h"
#include "observe/Step.h"

namespace explorer {

/// The IR around some steps of a replay.
struct Snapshots {
  std::vector<Listing> listings;
  /// Rows of `listings`, for each step that was asked for and was reached.
  std::vector<int32_t> before, after;
};

/// The steps of a run, one column for each fact.
struct StepTrace {
  /// One row for each step, in the order in which they began.
  std::vector<StepKind> kinds;
  std::vector<StepOutcome> outcomes;
  /// The step that it is a part of, or -1.
  std::vector<int32_t> parents;
  /// From 1.
  std::vector<int32_t> iterations;
  /// A row of `catalogue`, or -1.
  std::vector<int32_t> patterns;
  /// The name of a pass, a pipeline or a driver in `strings`, or -1.
  std::vector<int32_t> labels;
  /// The operation, and its name in `strings`.
  std::vector<Id> nodes;
  std::vector<int32_t> names;
  /// The node of the Outline that the operation is, or was made from; or -1.
  std::vector<Id> origins;
  /// Why the pattern failed, in `strings`; -1 if it gave no reason.
  std::vector<int32_t> reasons;
  /// The step's own changes are this many rows from its first on.
  std::vector<int32_t> firstChanges, changeCounts;

  /// One row for each change. For a block, the name is its owner's.
  std::vector<ChangeKind> changeKinds;
  std::vector<Id> changeNodes;
  std::vector<int32_t> changeNames;
  /// For a replacement, the operation that defines the first new value, if any.
  std::vector<Id> changeOthers;

  std::vector<std::string> strings;
  std::vector<PatternInfo> catalogue;
  /// Failed attempts that are counted in `catalogue`, but have no row.
  int omittedSteps = 0;
  Objection problem;
  Snapshots snapshots;
};

} // namespace explorer
