#pragma once

#include "ir/Handles.h"
#include "ir/Problem.h"
#include "walk/Traversal.h"

namespace explorer {

enum class VisitResult : uint8_t {
  Advance,
  Skip,
  Interrupt,
  /// A hazard or an error ended the walk here, and not the callback's wish.
  Stopped,
};

inline mlir::WalkResult toWalkResult(VisitResult result) {
  if (result == VisitResult::Advance)
    return mlir::WalkResult::advance();
  return result == VisitResult::Skip ? mlir::WalkResult::skip()
                                     : mlir::WalkResult::interrupt();
}

/// Why a node of the Outline was or was not visited. The cause is a visit,
/// unless it says otherwise.
enum class Fate : uint8_t {
  /// The cause is the node's first visit.
  Visited,
  /// The walk came by, and the filter kept it from the callback.
  Hidden,
  Pruned,
  Erased,
  /// The cause is the unreachable block.
  Unreachable,
  /// The walk ended before it: by an interrupt, a hazard or an exception. The
  /// cause is -1 if it ended between visits.
  AfterInterrupt,
  OutsideRoot,
  /// No walk was over nodes of its kind.
  OtherUnit,
  /// None of the above: a script moved it out of the walk's way.
  Missed,
};

/// A node that a script created and a walk visited.
struct NewNode {
  Id id;
  NodeKind kind;
  std::string name;
  int index;
};

struct WalkTrace {
  /// One row for each callback.
  std::vector<Id> nodes;
  std::vector<VisitResult> results;
  std::vector<int32_t> stages;
  std::vector<int32_t> walks;

  /// One row for each walk, in the order in which they began.
  std::vector<Id> walkRoots;
  /// The visit whose callback started it, or -1.
  std::vector<int32_t> walkParents;
  std::vector<int32_t> walkDepths;
  std::vector<VisitResult> walkResults;
  std::vector<Iteration> walkIterators;

  /// One row for each node of the Outline.
  std::vector<Fate> fates;
  std::vector<int32_t> fateCauses;
  /// The visit that erased it, `neverErased`, or -1 if it was outside any
  /// callback. Empty if nothing was erased.
  std::vector<int32_t> erasedAt;

  std::vector<NewNode> newNodes;
  /// Rules that can have no effect, and the like.
  std::vector<Problem> notes;
};

inline constexpr int32_t neverErased = -2;

} // namespace explorer
