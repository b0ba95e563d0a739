#pragma once

#include "observe/Catalogue.h"
#include "observe/Step.h"

namespace explorer {

/// A ReplayRequest says around which steps a replay prints the IR.
struct ReplayRequest {
  IndexRange range;
  /// Whether to print only the function that a step works in. The cost of a
  /// step then does not depend on the rest of the IR.
  bool isLocal = false;
};

/// Snapshots hold the printed IR before and after some steps of a replay.
struct Snapshots {
  std::vector<Listing> listings;
  /// These hold a row of `listings` for each step that was asked for and was
  /// reached. In a local replay, `after` is -1 for a step that did not keep to
  /// one function.
  std::vector<int32_t> before, after;
};

/// A StepTrace holds the steps of a run, with one column for each fact.
struct StepTrace {
  /// The following columns have one row for each step, in the order in which
  /// the steps began.
  std::vector<StepKind> kinds;
  std::vector<StepOutcome> outcomes;
  /// Each entry is the row of the step that holds this one, or -1.
  std::vector<int32_t> parents;
  /// Iterations count from 1.
  std::vector<int32_t> iterations;
  /// Each entry is a row of `catalogue`, or -1 for a step without a pattern.
  std::vector<int32_t> patterns;
  /// Each entry is an index into `strings` for the name of a pass, a pipeline
  /// or a driver, or -1.
  std::vector<int32_t> labels;
  /// These hold the step's operation, and the index of its name in `strings`.
  std::vector<Id> nodes;
  std::vector<int32_t> names;
  /// Each entry is the node of the Outline that the operation is or was made
  /// from, or -1.
  std::vector<Id> origins;
  /// Each entry is an index into `strings` for why the pattern failed, or -1 if
  /// it gave no reason.
  std::vector<int32_t> reasons;
  /// A step's own changes start at its row in `firstChanges`, and
  /// `changeCounts` says how many there are.
  std::vector<int32_t> firstChanges, changeCounts;

  /// The following columns have one row for each change. A block is listed
  /// under the name of the operation that owns it.
  std::vector<ChangeKind> changeKinds;
  std::vector<Id> changeNodes;
  std::vector<int32_t> changeNames;
  /// For a replacement, this holds the operation that defines the first new
  /// value, if there is one.
  std::vector<Id> changeOthers;

  std::vector<std::string> strings;
  std::vector<PatternInfo> catalogue;
  /// This many failed attempts are counted in `catalogue`, but have no row.
  int omittedSteps = 0;
  Objection problem;
  Snapshots snapshots;
};

} // namespace explorer
