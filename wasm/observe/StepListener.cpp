#include "observe/StepListener.h"

using namespace mlir;
using namespace explorer;

void StepListener::notifyOperationInserted(Operation *op,
                                           OpBuilder::InsertPoint previous) {
  observer.report(
      {.kind = previous.isSet() ? ChangeKind::Moved : ChangeKind::Inserted,
       .node = op,
       .previousBlock = previous.getBlock()});
  ForwardingListener::notifyOperationInserted(op, previous);
}

void StepListener::notifyBlockInserted(Block *block, Region *previous,
                                       Region::iterator position) {
  observer.report({ChangeKind::BlockInserted, block});
  ForwardingListener::notifyBlockInserted(block, previous, position);
}

void StepListener::notifyOperationModified(Operation *op) {
  observer.report({ChangeKind::Modified, op});
  ForwardingListener::notifyOperationModified(op);
}

void StepListener::notifyOperationReplaced(Operation *op,
                                           Operation *replacement) {
  observer.report({ChangeKind::Replaced, op, replacement->getResults()});
  ForwardingListener::notifyOperationReplaced(op, replacement);
}

void StepListener::notifyOperationReplaced(Operation *op,
                                           ValueRange replacements) {
  observer.report({ChangeKind::Replaced, op, replacements});
  ForwardingListener::notifyOperationReplaced(op, replacements);
}

void StepListener::notifyOperationErased(Operation *op) {
  observer.report({ChangeKind::Erased, op});
  ForwardingListener::notifyOperationErased(op);
}

void StepListener::notifyBlockErased(Block *block) {
  observer.report({ChangeKind::BlockErased, block});
  ForwardingListener::notifyBlockErased(block);
}

void StepListener::notifyMatchFailure(
    Location location, function_ref<void(Diagnostic &)> explain) {
  if (observer.wantsReasons) {
    Diagnostic diagnostic(location, DiagnosticSeverity::Remark);
    explain(diagnostic);
    observer.reportMatchFailure(diagnostic.str());
  }
  ForwardingListener::notifyMatchFailure(location, explain);
}
