#include "walk/Guard.h"

#include "ir/Document.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace explorer;

static constexpr StringLiteral eraseAfterwards =
    "collect such operations during the walk, and change them after it";

Objection explorer::checkUnused(const Document &document, Node node) {
  if (ownerOf(node) == document.getRoot() && isa<Operation *>(node))
    return Problem(ProblemKind::Hazard,
                   "erasing the top-level " + describe(node) +
                       " would free it twice: it belongs to whoever parsed it",
                   document.placeOf(node))
        .note("erase only what is inside it");
  Operation *user = findRemainingUser(node);
  if (!user)
    return std::nullopt;
  return Problem(ProblemKind::Hazard,
                 "erasing " + describe(node) +
                     ", which still has uses, would leave them dangling",
                 document.placeOf(node))
      .note("it is used by " + describe(user), document.placeOf(user))
      .note("replace its uses first, or erase its users before it, as a "
            "reverse walk does");
}

void Guard::enterWalk(const WalkRoot &root, Traversal traversal) {
  frames.push_back({.root = root, .traversal = traversal});
}

Problem Guard::hazard(Node node, const Twine &message) const {
  return {ProblemKind::Hazard, message, document.placeOf(node)};
}

Operation *Guard::savedNextOf(const Frame &frame, Operation *op) {
  const Node root = frame.root.node;
  if (!op->getBlock())
    return nullptr;
  // Block::walk loops over its own operations, forwards whatever the iterator.
  if (root == Node(op->getBlock()) || root == Node(op->getParentRegion()))
    return op->getNextNode();
  // Block and region walks read the next operation only when they need it.
  if (frame.traversal.unit != Unit::Operation || root == Node(op))
    return nullptr;
  return frame.traversal.isReverse() ? op->getPrevNode() : op->getNextNode();
}

void Guard::updatePath(Frame &frame) {
  if (std::exchange(frame.isPathCurrent, true))
    return;
  frame.container =
      frame.current == frame.root.node ? Node() : parentOf(frame.current);
  llvm::SmallSetVector<Operation *, 16> entered;
  for (Node node = frame.current; node && node != frame.root.node;
       node = parentOf(node))
    if (auto *op = dyn_cast<Operation *>(node))
      entered.insert(op);

  while (!frame.path.empty() && !entered.contains(frame.path.back().op))
    frame.path.pop_back();
  llvm::SmallPtrSet<Operation *, 16> known;
  for (const Level &level : frame.path)
    if (!level.wasMoved)
      known.insert(level.op);
  for (Operation *op : llvm::reverse(entered))
    if (!known.contains(op))
      frame.path.push_back({op, savedNextOf(frame, op)});
}

bool Guard::isInside(const Frame &frame, Node node) {
  return node != frame.current &&
         (contains(node, frame.root.node) || contains(node, frame.current) ||
          contains(node, frame.container) ||
          llvm::any_of(frame.path,
                       [&](Level level) { return Node(level.op) == node; }));
}

bool Guard::mayBeReadingSuccessors(const Frame &frame, Operation *op) {
  if (!frame.traversal.isDominance() || op->getNumSuccessors() == 0)
    return false;
  if (llvm::any_of(frame.path, [](Level level) { return level.wasMoved; }))
    return true;
  // A block walk has moved its iterator on before it enters a block.
  return isInside(frame, op->getParentRegion()) &&
         (frame.traversal.unit == Unit::Block ||
          !isInside(frame, op->getBlock()));
}

Objection Guard::objectToAdvance(const Frame &frame) const {
  const Node node = frame.current;
  if (frame.traversal.isPreOrder())
    return hazard(node, "erasing " + describe(node) +
                            " in pre-order without skipping it: the walk would "
                            "go on into freed memory")
        .note("skip what you erase, or walk in post-order");
  if (frame.traversal.stages &&
      std::cmp_less(frame.stage, ownerOf(node)->getNumRegions()))
    return hazard(node, "erasing " + describe(node) +
                            " before its last stage without skipping it: the "
                            "walk would go on into freed memory")
        .note("skip what you erase, or erase it after all its regions");
  return std::nullopt;
}

Objection Guard::objectToRemoval(const Frame &frame, Node node,
                                 StringRef verb) const {
  const std::string action = (verb + " " + describe(node)).str();
  if (isInside(frame, node)) {
    Problem problem =
        hazard(node, action + ", which encloses what is being "
                              "visited: the walk is still inside it");
    if (frame.current)
      problem.notes.push_back({"the callback is on " + describe(frame.current),
                               document.placeOf(frame.current)});
    return std::move(problem).note(
        "do it when the walk reaches it in post-order, or after the walk");
  }
  for (const Level level : frame.path)
    if (Node(level.savedNext) == node)
      return hazard(node,
                    action +
                        ", which the walk has already saved as the "
                        "next one to visit, would leave it a dangling pointer")
          .note("it was saved before the walk entered the operation beside it",
                document.placeOf(level.op))
          .note(eraseAfterwards);

  auto *op = dyn_cast<Operation *>(node);
  if (op && frame.root.range && frame.root.range->end() == op->getIterator())
    return hazard(node,
                  action + ", which marks the end of the range being walked")
        .note(eraseAfterwards);
  if (op && mayBeReadingSuccessors(frame, op))
    return hazard(node, action + " while a dominance iterator may still be "
                                 "reading its successors")
        .note(eraseAfterwards);
  return std::nullopt;
}

Objection Guard::objectToErasure(const Frame &frame, Node node) const {
  if (auto *block = dyn_cast<Block *>(node)) {
    if (frame.traversal.isDominance())
      return hazard(
                 node,
                 "erasing " + describe(node) +
                     " under a dominance "
                     "iterator, which keeps pointers to the blocks it has seen")
          .note("use the forward or the reverse iterator");
    if (frame.root.node == Node(block->getParent()))
      return hazard(node, "erasing " + describe(node) +
                              ": Region::walk does not "
                              "save the next block of its own region")
          .note("start the walk from the operation that owns the region");
  }
  return objectToRemoval(frame, node, "erasing");
}

Objection Guard::checkErase(Node node) {
  if (isa<Region *>(node))
    return hazard(node,
                  describe(node) +
                      " cannot be erased: a region is part of its operation");
  Objection objection = checkRemoval(node);
  return objection ? objection : checkUnused(document, node);
}

Objection Guard::checkRemoval(Node node) {
  willChangeOrder();
  for (const Frame &frame : llvm::reverse(frames))
    if (Objection objection = objectToErasure(frame, node))
      return objection;
  return std::nullopt;
}

Objection Guard::checkMove(Operation *op, Block *destination) {
  willChangeOrder();
  if (!op->getBlock())
    return std::nullopt;
  for (const Frame &frame : llvm::reverse(frames)) {
    // Within its block an iterator stays good, but it can jump a range's end.
    if (op->getBlock() == destination && !frame.root.range)
      continue;
    if (Objection objection =
            objectToRemoval(frame, op, destination ? "moving" : "detaching"))
      return objection;
  }
  for (Frame &frame : frames)
    for (Level &level : frame.path)
      level.wasMoved |= level.op == op;
  return std::nullopt;
}

Objection Guard::checkRewrite(Operation *root) {
  willChangeOrder();
  for (const Frame &frame : frames)
    if (isInside(frame, root))
      return hazard(root,
                    "rewriting " + describe(root) +
                        " while a walk is inside "
                        "it: the driver may erase what the walk points to")
          .note("rewrite the operation that the callback is on, or wait for "
                "the walk to end");
  return std::nullopt;
}

void Guard::willChangeOrder() { llvm::for_each(frames, updatePath); }

void Guard::willErase(Node node) {
  for (Frame &frame : frames) {
    if (frame.current != node)
      continue;
    frame.erasedCurrent = objectToAdvance(frame);
    frame.current = Node();
    // Its address may be used again.
    for (Level &level : frame.path)
      if (Node(level.op) == node)
        level.op = nullptr;
  }
}
