// The parser's record of names ends by building a SymbolTable for each
// operation that has one, which asserts that the IR is valid. The verifier has
// not run by then, and it is the verifier that has to report two symbols of one
// name.

#include "hooks/Wrap.h"
#include "ir/Node.h"
#include "mlir/AsmParser/AsmParserState.h"
#include "mlir/IR/SymbolTable.h"

using namespace mlir;
using namespace explorer;

static bool canBuildSymbolTable(Operation *op) {
  if (op->getNumRegions() != 1 || !op->getRegion(0).hasOneBlock())
    return false;
  llvm::DenseSet<StringAttr> names;
  return llvm::all_of(op->getRegion(0).front(), [&](Operation &member) {
    const StringAttr name = symbolNameOf(&member);
    return !name || names.insert(name).second;
  });
}

// clang-format off
WRAP(void, Finalize, "_ZN4mlir14AsmParserState8finalizeEPNS_9OperationE",
     AsmParserState *state, Operation *top) {
  // clang-format on
  const WalkResult search = top->walk([](Operation *op) {
    return op->hasTrait<OpTrait::SymbolTable>() && !canBuildSymbolTable(op)
               ? WalkResult::interrupt()
               : WalkResult::advance();
  });
  if (!search.wasInterrupted())
    realFinalize(state, top);
}
