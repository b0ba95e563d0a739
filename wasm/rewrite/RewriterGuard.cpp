#include "rewrite/RewriterGuard.h"

#include "ir/Integrity.h"
#include "ir/Wrap.h"

using namespace mlir;
using namespace explorer;

static RewriterGuard *activeGuard = nullptr;

RewriterGuard::RewriterGuard(Observer &observer, Operation *root,
                             const Driver &driver)
    : observer(observer), root(root), driver(driver),
      outer(std::exchange(activeGuard, this)) {}

RewriterGuard::~RewriterGuard() { activeGuard = outer; }

Objection RewriterGuard::checkErase(Node node) const {
  if (contains(node, root))
    return Problem(ProblemKind::Hazard,
                   "erasing " + describe(node) +
                       " while the driver is working inside it",
                   getDocument().placeOf(node));
  return driver.checkErase(node);
}

Objection RewriterGuard::checkReplace(Operation *op, ValueRange values) const {
  auto hazard = [&](const Twine &how) {
    return Problem(ProblemKind::Hazard, "replacing " + describe(op) + how,
                   getDocument().placeOf(op));
  };
  if (values.size() != op->getNumResults())
    return hazard(", which has " + Twine(op->getNumResults()) +
                  " result(s), with " + Twine(values.size()) + " value(s)");
  for (auto [result, value] : llvm::zip(op->getResults(), values))
    if (!result.use_empty() && (!value || contains(op, value)))
      return hazard(value ? " with a value that is erased along with it"
                          : " with a value that does not exist");
  if (Objection objection = checkErase(op))
    return objection;
  // The operation's results are replaced, but values inside its regions may be
  // used from outside too.
  for (Region &region : op->getRegions())
    if (Objection objection = checkUnused(getDocument(), &region))
      return objection;
  return std::nullopt;
}

void RewriterGuard::enforce(
    const RewriterBase *rewriter,
    function_ref<Objection(const RewriterGuard &)> check) {
  if (!activeGuard)
    return;
  Observer &observer = activeGuard->observer;
  const Step *step = observer.getOpenStep();
  if (!step || step->rewriter != rewriter)
    return;
  if (Objection objection = check(*activeGuard))
    observer.abandon(observer.noteStep(std::move(*objection)));
}

// The rewriter's calls are wrapped, because a listener hears of them only after
// MLIR has asserted that they are sound.

// NOLINTBEGIN(misc-use-internal-linkage): the linker needs to see these.
// clang-format off
WRAP(void, EraseOp, "_ZN4mlir12RewriterBase7eraseOpEPNS_9OperationE",
     RewriterBase *rewriter, Operation *op) {
  RewriterGuard::enforce(rewriter, [&](const RewriterGuard &guard) {
    Objection objection = guard.checkErase(op);
    return objection ? objection : checkUnused(guard.getDocument(), op);
  });
  realEraseOp(rewriter, op);
}

WRAP(void, ReplaceWithValues, "_ZN4mlir12RewriterBase9replaceOpEPNS_9OperationENS_10ValueRangeE",
     RewriterBase *rewriter, Operation *op, ValueRange values) {
  RewriterGuard::enforce(rewriter, [&](const RewriterGuard &guard) {
    return guard.checkReplace(op, values);
  });
  realReplaceWithValues(rewriter, op, values);
}

WRAP(void, ReplaceWithOp, "_ZN4mlir12RewriterBase9replaceOpEPNS_9OperationES2_",
     RewriterBase *rewriter, Operation *op, Operation *replacement) {
  RewriterGuard::enforce(rewriter, [&](const RewriterGuard &guard) {
    return guard.checkReplace(op, replacement->getResults());
  });
  realReplaceWithOp(rewriter, op, replacement);
}
// clang-format on
// NOLINTEND(misc-use-internal-linkage)
