#pragma once

#include "rewrite/Driver.h"

namespace explorer {

/// A RewriterGuard objects to those erasures and replacements of a pattern that
/// would be undefined behaviour. While it lives, it also checks each such call
/// of the driver's rewriter, and abandons the run just before a bad one.
class RewriterGuard {
public:
  RewriterGuard(Observer &observer, mlir::Operation *root,
                const Driver &driver);
  RewriterGuard(const RewriterGuard &) = delete;
  RewriterGuard &operator=(const RewriterGuard &) = delete;
  ~RewriterGuard();

  /// Objects if the driver could not go on once `node` is gone. It does not
  /// look at uses.
  Objection checkErase(Node node) const;
  Objection checkReplace(mlir::Operation *op, mlir::ValueRange values) const;

  /// Abandons the run if `rewriter` is the running pattern's and `check`
  /// objects.
  static void
  enforce(const mlir::RewriterBase *rewriter,
          llvm::function_ref<Objection(const RewriterGuard &)> check);

  const Document &getDocument() const { return observer.getDocument(); }

private:
  Observer &observer;
  mlir::Operation *root;
  const Driver &driver;
  RewriterGuard *outer;
};

} // namespace explorer
