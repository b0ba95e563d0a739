#include "walk/WalkRecorder.h"

#include "ir/Document.h"

using namespace mlir;
using namespace explorer;

WalkRecorder::WalkRecorder(Document &document) : document(document) {
  const size_t size = document.getOutline().kinds.size();
  trace.fates.assign(size, Fate::OutsideRoot);
  trace.fateCauses.assign(size, -1);
}

void WalkRecorder::enterWalk(const WalkRoot &root, Traversal traversal) {
  const Outline &outline = document.getOutline();
  Handles &handles = document.getHandles();
  const Id id = handles.idOf(root.node);
  Scope scope{id, outline.has(id) ? outline.ends[id] : id, traversal};
  if (root.range) {
    const Id first =
        root.range->empty() ? noId : handles.find(&*root.range->begin());
    const Id last = root.range->empty()
                        ? noId
                        : handles.find(&*std::prev(root.range->end()));
    scope.begin = first;
    scope.end =
        outline.has(first) && outline.has(last) ? outline.ends[last] : first;
  }
  scopes.push_back(scope);

  trace.walkRoots.push_back(id);
  trace.walkParents.push_back(getCurrentVisit());
  trace.walkDepths.push_back(static_cast<int32_t>(openWalks.size()));
  trace.walkResults.push_back(VisitResult::Stopped);
  trace.walkIterators.push_back(traversal.iterator);
  openWalks.push_back(static_cast<int32_t>(scopes.size()) - 1);
}

void WalkRecorder::leaveWalk(VisitResult result) {
  trace.walkResults[openWalks.back()] = result;
  scopes[openWalks.back()].hasEndedEarly =
      result == VisitResult::Interrupt || result == VisitResult::Stopped;
  openWalks.pop_back();
}

void WalkRecorder::enterVisit(Node node, int stage) {
  const Id id = document.getHandles().idOf(node);
  const auto visit = static_cast<int32_t>(trace.nodes.size());
  openVisits.push_back(visit);
  trace.nodes.push_back(id);
  trace.results.push_back(VisitResult::Stopped);
  trace.stages.push_back(stage);
  trace.walks.push_back(openWalks.back());

  if (!document.getOutline().has(id)) {
    if (describedNodes.insert(id).second)
      trace.newNodes.push_back({id, kindOf(node),
                                ownerOf(node)->getName().getStringRef().str(),
                                isa<Operation *>(node) ? 0 : indexOf(node)});
  } else if (trace.fates[id] != Fate::Visited) {
    trace.fates[id] = Fate::Visited;
    trace.fateCauses[id] = visit;
  }
}

void WalkRecorder::leaveVisit(VisitResult result) {
  const int32_t visit = openVisits.back();
  openVisits.pop_back();
  trace.results[visit] = result;
  Scope &scope = scopes[openWalks.back()];
  if (result == VisitResult::Interrupt || result == VisitResult::Stopped)
    scope.interruptedAt = visit;
  if (result == VisitResult::Skip && scope.traversal.isPostOrder() &&
      trace.erasedAt.empty())
    noteSkipInPostOrder("");
}

void WalkRecorder::noteSkipInPostOrder(StringRef rule) {
  if (!std::exchange(hasNotedSkip, true))
    addNote(
        Problem(
            ProblemKind::Advice,
            "skip has no effect in post-order: what is inside an operation has "
            "been visited by the time its callback runs; walk in pre-order to "
            "prune")
            .in(rule)
            .as(Severity::Note));
}

void WalkRecorder::hide(Node node) {
  const Id id = document.getHandles().find(node);
  if (document.getOutline().has(id) && trace.fates[id] != Fate::Visited)
    trace.fates[id] = Fate::Hidden;
}

void WalkRecorder::willErase(Node top) {
  trace.erasedAt.resize(trace.fates.size(), neverErased);
  forEachNode(top, [&](Node node) {
    if (const Id id = document.getHandles().find(node);
        document.getOutline().has(id))
      trace.erasedAt[id] = getCurrentVisit();
  });
}

/// Returns, for each node, the visit whose skip kept a walk from entering it,
/// or -1.
std::vector<int32_t> WalkRecorder::findPruned() const {
  const Outline &outline = document.getOutline();
  std::vector<int32_t> prunedAt(trace.fates.size(), -1);
  for (auto [visit, id] : llvm::enumerate(trace.nodes)) {
    if (trace.results[visit] != VisitResult::Skip || !outline.has(id) ||
        scopes[trace.walks[visit]].traversal.isPostOrder())
      continue;
    for (Id child = id + 1; child < outline.ends[id];
         child = outline.ends[child])
      if (outline.indices[child] >= trace.stages[visit])
        prunedAt[child] = static_cast<int32_t>(visit);
  }
  return prunedAt;
}

static NodeKind kindOf(Unit unit) {
  if (unit == Unit::Operation)
    return NodeKind::Operation;
  return unit == Unit::Block ? NodeKind::Block : NodeKind::Region;
}

void WalkRecorder::explainUnvisited(const Scope &scope,
                                    const std::vector<int32_t> &prunedAt) {
  const Outline &outline = document.getOutline();
  // The outermost reason for not visiting holds for a node's whole subtree,
  // which ends at this row.
  Id blockedUntil = scope.begin;
  std::pair<Fate, int32_t> blocked;

  for (Id id = scope.begin; id < scope.end; ++id) {
    if (id >= blockedUntil && id > scope.begin) {
      // Region::walk goes through its own blocks whatever the iterator.
      const bool isUnreachable =
          scope.traversal.isDominance() &&
          outline.kinds[id] == NodeKind::Block &&
          outline.parents[id] != scope.begin &&
          llvm::binary_search(outline.unreachableBlocks, id);
      if (isUnreachable || prunedAt[id] >= 0) {
        blockedUntil = outline.ends[id];
        blocked = isUnreachable ? std::pair(Fate::Unreachable, id)
                                : std::pair(Fate::Pruned, prunedAt[id]);
      }
    }
    if (trace.fates[id] < Fate::OutsideRoot)
      continue;
    auto explanation = std::tie(trace.fates[id], trace.fateCauses[id]);
    if (outline.kinds[id] != ::kindOf(scope.traversal.unit))
      explanation = std::pair(Fate::OtherUnit, -1);
    else if (!trace.erasedAt.empty() && trace.erasedAt[id] != neverErased)
      explanation = std::pair(Fate::Erased, trace.erasedAt[id]);
    else if (id < blockedUntil)
      explanation = blocked;
    else
      explanation =
          std::pair(scope.hasEndedEarly ? Fate::AfterInterrupt : Fate::Missed,
                    scope.interruptedAt);
  }
}

WalkTrace WalkRecorder::finish() && {
  const std::vector<int32_t> prunedAt = findPruned();
  // Each root is explained only once for each unit, because many walks that
  // stop early can cover far more nodes than they visit.
  llvm::DenseSet<std::tuple<Id, Id, Unit>> done;
  for (const Scope &scope : scopes)
    if (scope.begin < scope.end &&
        done.insert({scope.begin, scope.end, scope.traversal.unit}).second)
      explainUnvisited(scope, prunedAt);
  return std::move(trace);
}
