#pragma once

#include "ir/Document.h"

namespace explorer {

/// Checks steps against the rules of the pattern API, which MLIR itself checks
/// only in a build with expensive checks. A step is checked within the nearest
/// enclosing operation that is isolated from above, since it may not reach
/// further.
class ContractCheck {
public:
  ContractCheck(Document &document, mlir::Operation *root)
      : document(document), root(root) {}

  void beforeStep(mlir::Operation *op);
  void beforePattern() { before.emplace(scope); }
  /// Call before an operation is erased.
  void willErase(mlir::Operation *op);

  /// What the pattern did wrong, as the end of a sentence about it.
  std::optional<llvm::StringRef> judgePattern(bool succeeded,
                                              int reportedChanges) const;

  /// The verifier's first error within the step's reach, or in all the IR.
  Objection verifyStep() const { return verify(scope); }
  Objection verifyAll() const { return verify(root); }

private:
  Objection verify(mlir::Operation *op) const;

  Document &document;
  mlir::Operation *root;
  mlir::Operation *scope = nullptr;
  std::optional<mlir::OperationFingerPrint> before;
};

} // namespace explorer
