#pragma once

#include "hooks/passes/Lifetimes.h"
#include "ir/Document.h"

namespace explorer {

/// Keeps a Document's handles true while passes run, which create and destroy
/// operations and blocks without a word to any listener, often at an old
/// address.
class Lifetimes : public LifetimeWatch {
public:
  explicit Lifetimes(Document &document);
  Lifetimes(const Lifetimes &) = delete;
  Lifetimes &operator=(const Lifetimes &) = delete;
  ~Lifetimes() override;

  /// This is called for a new operation, which is in no block yet and has empty
  /// regions.
  virtual void created(mlir::Operation *op) {}
  /// This is called just before `op` is freed, while it still has its id.
  virtual void destroyed(mlir::Operation *op) {}

  Document &getDocument() const { return document; }

  /// A stale handle says that this has erased its operation.
  llvm::StringRef cause = "a pass";

private:
  void didCreate(mlir::Operation *op) override;
  void willFree(mlir::Operation *op) override;
  void willFree(mlir::Block *block) override;
  void forget(Node node);

  Document &document;
  LifetimeWatch *outer;
};

} // namespace explorer
