#include "rewrite/RewriterGuard.h"

#include "ir/Integrity.h"

using namespace mlir;
using namespace explorer;

RewriterGuard::RewriterGuard(Observer &observer, Operation *root,
                             const Driver &driver)
    : observer(observer), root(root), driver(driver),
      outer(std::exchange(rewriterWatch, this)) {}

RewriterGuard::~RewriterGuard() { rewriterWatch = outer; }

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

bool RewriterGuard::isPatterns(const RewriterBase &rewriter) const {
  const Step *step = observer.getOpenStep();
  return step && step->rewriter == &rewriter;
}

void RewriterGuard::enforce(Objection objection) {
  if (objection)
    observer.abandon(observer.noteStep(std::move(*objection)));
}

void RewriterGuard::willErase(const RewriterBase &rewriter, Operation *op) {
  if (!isPatterns(rewriter))
    return;
  enforce(checkErase(op));
  enforce(checkUnused(getDocument(), op));
}

void RewriterGuard::willReplace(const RewriterBase &rewriter, Operation *op,
                                ValueRange values) {
  if (isPatterns(rewriter))
    enforce(checkReplace(op, values));
}
