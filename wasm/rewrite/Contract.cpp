#include "rewrite/Contract.h"

#include "mlir/IR/OpDefinition.h"

using namespace mlir;
using namespace explorer;

void ContractCheck::beforeStep(Operation *op) {
  scope = op->getParentWithTrait<OpTrait::IsIsolatedFromAbove>();
  if (!scope || !root->isAncestor(scope))
    scope = root;
}

void ContractCheck::willErase(Operation *op) {
  if (op == scope)
    scope = root;
}

std::optional<StringRef>
ContractCheck::judgePattern(bool succeeded, int reportedChanges) const {
  const bool changed = OperationFingerPrint(scope) != before;
  if (succeeded && !changed)
    return "reported success without changing the IR, so the greedy driver "
           "cannot converge; "
           "report failure when there is nothing to do";
  if (!succeeded && changed)
    return "reported failure after changing the IR; finish matching before the "
           "first change";
  if (changed && reportedChanges == 0)
    return "changed the IR behind the rewriter's back";
  return std::nullopt;
}

Objection ContractCheck::verify(Operation *op) const {
  for (const Problem &problem : document.verify(op))
    if (problem.severity == Severity::Error)
      return problem;
  return std::nullopt;
}
