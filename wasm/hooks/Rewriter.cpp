#include "hooks/Rewriter.h"

#include "hooks/Wrap.h"

using namespace mlir;
using namespace explorer;

// clang-format off
WRAP(void, EraseOp, "_ZN4mlir12RewriterBase7eraseOpEPNS_9OperationE",
     RewriterBase *rewriter, Operation *op) {
  if (rewriterWatch)
    rewriterWatch->willErase(*rewriter, op);
  realEraseOp(rewriter, op);
}

WRAP(void, ReplaceWithValues, "_ZN4mlir12RewriterBase9replaceOpEPNS_9OperationENS_10ValueRangeE",
     RewriterBase *rewriter, Operation *op, ValueRange values) {
  if (rewriterWatch)
    rewriterWatch->willReplace(*rewriter, op, values);
  realReplaceWithValues(rewriter, op, values);
}

WRAP(void, ReplaceWithOp, "_ZN4mlir12RewriterBase9replaceOpEPNS_9OperationES2_",
     RewriterBase *rewriter, Operation *op, Operation *replacement) {
  if (rewriterWatch)
    rewriterWatch->willReplace(*rewriter, op, replacement->getResults());
  realReplaceWithOp(rewriter, op, replacement);
}
// clang-format on
