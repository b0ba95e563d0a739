#include "ir/Integrity.h"

#include "ir/Diagnostics.h"
#include "mlir/IR/OpDefinition.h"
#include "llvm/Support/Regex.h"

using namespace mlir;
using namespace explorer;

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

static Problem flaw(const Document &document, Node node, const Twine &text) {
  return {ProblemKind::Verify, text, document.placeOf(node)};
}

/// The verifier does not say what kind of rule was broken. These messages come
/// from the traits and the generated code that all operations share.
static bool isAboutMissingPart(StringRef message) {
  static const llvm::Regex pattern(
      "requires attribute '|SegmentSizes|does not match with the total size|"
      "(operand|result) group starting at|^branch has [0-9]+ operands|"
      "op (requires|expected) (zero|one|a single|at least [0-9]+|[0-9]+)"
      "( or more)? (operand|result|region|successor)|"
      "region #[0-9]+ .*failed to verify constraint");
  return pattern.match(message);
}

Objection explorer::checkParts(const Document &document, Operation *op) {
  if (!op->isRegistered() || !document.allowsVerifier())
    return std::nullopt;
  const ScopedActivity activity({Party::Verifier, "the verifier"});
  DiagnosticCollector diagnostics(op->getContext(), document.getSource(),
                                  ProblemKind::Verify);
  if (succeeded(op->getName().verifyInvariants(op)))
    return std::nullopt;
  for (const Problem &problem : diagnostics.take())
    if (isAboutMissingPart(problem.message))
      return flaw(document, op, problem.message);
  return std::nullopt;
}

static bool isInScope(Value value, Operation *user) {
  Region *scope = value.getParentRegion();
  return scope && scope->isAncestor(user->getParentRegion());
}

Objection explorer::checkLinks(const Document &document, Operation *op) {
  for (OpOperand &operand : op->getOpOperands())
    if (!operand.get() || !isInScope(operand.get(), op))
      return flaw(document, op,
                  "operand " + Twine(operand.getOperandNumber()) + " of " +
                      describe(op) + " is defined in no region around it");
  for (const Value result : op->getResults())
    for (Operation *user : result.getUsers())
      if (document.getRoot()->isAncestor(user) && !isInScope(result, user))
        return flaw(document, user,
                    describe(user) + " uses a result of " + describe(op) +
                        " outside the region that defines it");
  for (Operation *branch : {op, op->getPrevNode()})
    if (branch && branch->getNumSuccessors() > 0 && branch->getNextNode())
      return flaw(document, branch,
                  describe(branch->getNextNode()) +
                      " stands after the terminator " + describe(branch));
  return std::nullopt;
}

Objection explorer::checkTerminator(const Document &document, Block *block) {
  Operation *owner = block->getParentOp();
  const bool isAlone = block->getParent()->hasOneBlock();
  if (block->mightHaveTerminator() ||
      (isAlone && owner->mightHaveTrait<OpTrait::NoTerminator>()))
    return std::nullopt;
  return flaw(document, block,
              describe(block) + (block->empty()
                                     ? " is empty, and so has no terminator"
                                     : " does not end in a terminator"));
}

Objection explorer::checkDetached(const Document &document, Operation *top) {
  Operation *root = document.getRoot();
  for (Block *successor : top->getSuccessors())
    if (successor && root->isAncestor(successor->getParentOp()))
      return flaw(document, top,
                  describe(top) + " is in no block, and still branches to " +
                      describe(successor))
          .note("insert it or erase it");
  Objection objection;
  forEachNode(top, [&](Node node) {
    auto value = dyn_cast<Value>(node);
    if (!value)
      return;
    for (Operation *user : value.getUsers())
      if (!objection && root->isAncestor(user))
        objection = flaw(document, user,
                         describe(user) + " uses a value of " + describe(top) +
                             ", which is in no block")
                        .note("insert an operation before using its results");
  });
  return objection;
}
