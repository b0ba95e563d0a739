#pragma once

#include "ir/Document.h"

namespace explorer {

/// Keeps a Document's handles true while passes run, which create and destroy
/// operations without a word to any listener, often at an old address. Only one
/// may live at a time.
class Lifetimes {
public:
  explicit Lifetimes(Document &document);
  Lifetimes(const Lifetimes &) = delete;
  Lifetimes &operator=(const Lifetimes &) = delete;
  virtual ~Lifetimes();

  /// `op` is in no block yet, and its regions are empty.
  virtual void created(mlir::Operation *op) {}
  /// `op` is about to be freed, and still has its id.
  virtual void destroyed(mlir::Operation *op) {}

  Document &getDocument() const { return document; }

  /// What a handle of a destroyed operation says has erased it.
  llvm::StringRef cause = "a pass";

private:
  Document &document;
};

} // namespace explorer
