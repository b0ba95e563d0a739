#pragma once

#include "observe/Observer.h"

namespace explorer {

/// Tells an Observer what a rewriter does, and then the listener that the
/// driver would have had otherwise, if there is one. That one may
/// lead to the StepListener of an outer driver, which then stays silent.
class StepListener : public mlir::RewriterBase::ForwardingListener {
public:
  explicit StepListener(Observer &observer,
                        mlir::OpBuilder::Listener *original = nullptr)
      : ForwardingListener(original), observer(observer) {}

  void notifyOperationInserted(mlir::Operation *op,
                               mlir::OpBuilder::InsertPoint previous) override;
  void notifyBlockInserted(mlir::Block *block, mlir::Region *previous,
                           mlir::Region::iterator position) override;
  void notifyOperationModified(mlir::Operation *op) override;
  void notifyOperationReplaced(mlir::Operation *op,
                               mlir::Operation *replacement) override;
  void notifyOperationReplaced(mlir::Operation *op,
                               mlir::ValueRange replacements) override;
  void notifyOperationErased(mlir::Operation *op) override;
  void notifyBlockErased(mlir::Block *block) override;
  void notifyMatchFailure(
      mlir::Location location,
      llvm::function_ref<void(mlir::Diagnostic &)> explain) override;

private:
  Observer &observer;
};

} // namespace explorer
