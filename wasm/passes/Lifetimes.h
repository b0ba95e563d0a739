#pragma once

#include "ir/Document.h"

namespace explorer {

/// Keeps a Document's handles true while passes run, which create and destroy
/// operations and blocks without a word to any listener, often at an old
/// address. Only one may live at a time.
class Lifetimes {
public:
  explicit Lifetimes(Document &document);
  Lifetimes(const Lifetimes &) = delete;
  Lifetimes &operator=(const Lifetimes &) = delete;
  virtual ~Lifetimes();

  /// This is called for a new operation, which is in no block yet and has empty
  /// regions.
  virtual void created(mlir::Operation *op) {}
  /// This is called just before `op` is freed, while it still has its id.
  virtual void destroyed(mlir::Operation *op) {}

  Document &getDocument() const { return document; }

  /// A stale handle says that this has erased its operation.
  llvm::StringRef cause = "a pass";

private:
  Document &document;
};

} // namespace explorer
