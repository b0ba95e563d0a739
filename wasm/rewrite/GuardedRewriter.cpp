#include "rewrite/GuardedRewriter.h"

#include "walk/Guard.h"

using namespace mlir;
using namespace explorer;

void GuardedRewriter::prepare(Operation *op, OpBuilder::Listener *driver) {
  matched = op;
  next = isWalkDriver ? op->getNextNode() : nullptr;
  setListener(driver);
}

Objection GuardedRewriter::checkErase(Node node) const {
  if (contains(node, root))
    return Problem(ProblemKind::Hazard,
                   "erasing " + describe(node) +
                       " while the driver is working inside it",
                   document.placeOf(node));
  if (!isWalkDriver || (matched && contains(matched, node)))
    return std::nullopt;
  return Problem(ProblemKind::Hazard,
                 "erasing " + describe(node) +
                     " under the walk driver, where a pattern may erase "
                     "only the matched operation and what is inside it",
                 document.placeOf(node))
      .note("leave it for a later clean-up, or use the greedy driver");
}

Objection GuardedRewriter::checkMove(Operation *op, Block *destination) const {
  const bool isHeld = op == next || (next && op->isProperAncestor(next)) ||
                      (matched && op->isProperAncestor(matched));
  if (!isWalkDriver || !isHeld || op->getBlock() == destination)
    return std::nullopt;
  return Problem(ProblemKind::Hazard,
                 "moving " + describe(op) +
                     " to another block while the walk driver points to it",
                 document.placeOf(op))
      .note("use the greedy driver");
}

Objection GuardedRewriter::checkReplace(Operation *op,
                                        ValueRange values) const {
  auto hazard = [&](const Twine &how) {
    return Problem(ProblemKind::Hazard, "replacing " + describe(op) + how,
                   document.placeOf(op));
  };
  if (values.size() != op->getNumResults())
    return hazard(", which has " + Twine(op->getNumResults()) +
                  " result(s), with " + Twine(values.size()) + " value(s)");
  for (auto [result, value] : llvm::zip(op->getResults(), values))
    if (!result.use_empty() && (!value || contains(op, value)))
      return hazard(value ? " with a value that is erased along with it"
                          : " with a value that does not exist");
  return checkErase(op);
}

bool GuardedRewriter::refuse(Objection hazard) {
  if (hazard && !std::exchange(hasRefused, true))
    onHazard(std::move(*hazard));
  return hasRefused;
}

void GuardedRewriter::eraseOp(Operation *op) {
  if (hasRefused || refuse(checkErase(op)) || refuse(checkUnused(document, op)))
    return;
  const bool takesMatched = matched && op->isAncestor(matched);
  if (next && op->isAncestor(next))
    next = nullptr;
  // This calls eraseBlock for the blocks inside, which needs `matched`.
  PatternRewriter::eraseOp(op);
  if (takesMatched)
    matched = nullptr;
}

void GuardedRewriter::eraseBlock(Block *block) {
  if (!hasRefused && !refuse(checkErase(block)))
    PatternRewriter::eraseBlock(block);
}

void GuardedRewriter::replaceOp(Operation *op, ValueRange values) {
  if (!hasRefused && !refuse(checkReplace(op, values)))
    PatternRewriter::replaceOp(op, values);
}

void GuardedRewriter::replaceOp(Operation *op, Operation *replacement) {
  if (!hasRefused && !refuse(checkReplace(op, replacement->getResults())))
    PatternRewriter::replaceOp(op, replacement);
}
