#pragma once

#include "ir/Interner.h"
#include "ir/Node.h"

namespace explorer {

/// An id stands for a Node outside C++. It is never used twice.
using Id = int32_t;
inline constexpr Id noId = -1;

/// Gives out ids, and knows which of them still name something.
class Handles {
public:
  /// `forEachRoot` lists the operations from which all live IR is reached.
  using RootLister = std::function<void(llvm::function_ref<void(Node)>)>;
  explicit Handles(RootLister forEachRoot)
      : forEachRoot(std::move(forEachRoot)) {}

  /// Returns the id of a live node, and gives it one if it has none. Null has
  /// `noId`.
  Id idOf(Node node);
  /// Returns the id that a node already has, or `noId`.
  Id find(Node node) const;
  /// Returns the node with this id, or null if it was erased or never existed.
  Node resolve(Id id);
  llvm::StringRef whatErased(Id id) const;

  /// Marks `top` and everything inside it as erased. Call it before erasing.
  void markErased(Node top, llvm::StringRef cause);

  /// Marks `node` alone as erased. Call it as the node's memory is freed, when
  /// what was inside it may be gone.
  void markDestroyed(Node node, llvm::StringRef cause) {
    forget(find(node), causes.intern(cause));
  }

  /// Call this for a node that was just created. If its address is known, the
  /// node that lived there before was erased unannounced.
  void markCreated(Node node);

  /// Call this after MLIR may have erased things unannounced, as some patterns
  /// do. Older ids are then checked against the IR before they are next
  /// trusted.
  void distrust() { ++epoch; }

  void reserve(size_t count);

private:
  struct Entry {
    Node node;
    /// This is the epoch in which the node was last seen alive. Once `node` is
    /// null, it is the interned cause of the erasure.
    int32_t stamp;
  };

  void forget(Id id, int32_t cause);
  void reconcile();

  RootLister forEachRoot;
  std::vector<Entry> entries;
  llvm::DenseMap<void *, Id> ids;
  Interner causes;
  int32_t epoch = 0;
  /// Whether any value has an id. Only scripts ask for those, so most runs need
  /// not look for values when they erase.
  bool hasValues = false;
};

} // namespace explorer
