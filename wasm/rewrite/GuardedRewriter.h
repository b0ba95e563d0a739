#pragma once

#include "ir/Document.h"
#include "mlir/IR/PatternMatch.h"

namespace explorer {

/// Stands in for the driver's rewriter while patterns run, with the driver's
/// listener. It refuses the changes that would be undefined behaviour, and lets
/// a native PDL function fail without ending the process.
class GuardedRewriter : public mlir::PatternRewriter {
public:
  GuardedRewriter(const Document &document, mlir::Operation *root,
                  bool isWalkDriver, std::function<void(Problem)> onHazard)
      : PatternRewriter(document.getContext()), document(document), root(root),
        isWalkDriver(isWalkDriver), onHazard(std::move(onHazard)) {}

  void prepare(mlir::Operation *op, mlir::OpBuilder::Listener *driver);
  bool hasErasedMatch() const { return matched == nullptr; }

  /// Whether the driver can go on once `node` is gone; uses are not looked at.
  Objection checkErase(Node node) const;
  Objection checkMove(mlir::Operation *op, mlir::Block *destination) const;
  Objection checkReplace(mlir::Operation *op, mlir::ValueRange values) const;

  void eraseOp(mlir::Operation *op) override;
  void eraseBlock(mlir::Block *block) override;
  void replaceOp(mlir::Operation *op, mlir::ValueRange values) override;
  void replaceOp(mlir::Operation *op, mlir::Operation *replacement) override;
  bool canRecoverFromRewriteFailure() const override { return true; }

private:
  bool refuse(Objection hazard);

  const Document &document;
  mlir::Operation *root;
  bool isWalkDriver;
  std::function<void(Problem)> onHazard;
  /// Null once it has been erased.
  mlir::Operation *matched = nullptr;
  /// What the walk driver has saved as the operation to visit next.
  mlir::Operation *next = nullptr;
  /// After a refusal the pattern goes on under a false belief, so it may erase
  /// nothing more.
  bool hasRefused = false;
};

} // namespace explorer
