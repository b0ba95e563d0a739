#pragma once

#include "ir/Interner.h"
#include "ir/Node.h"

namespace explorer {

/// What stands for a Node outside C++. An id is never used twice.
using Id = int32_t;
inline constexpr Id noId = -1;

/// Gives out ids, and knows which of them still name something.
class Handles {
public:
  /// `forEachRoot` lists the operations from which all live IR is reached.
  using RootLister = std::function<void(llvm::function_ref<void(Node)>)>;
  explicit Handles(RootLister forEachRoot)
      : forEachRoot(std::move(forEachRoot)) {}

  /// The id of a live node, or `noId` for null.
  Id idOf(Node node);
  /// Like `idOf`, but gives out no new id.
  Id find(Node node) const;
  /// The node, or null if it was erased or never existed.
  Node resolve(Id id);
  llvm::StringRef whatErased(Id id) const;

  /// Call before erasing `top`; covers everything inside it.
  void markErased(Node top, llvm::StringRef cause);

  /// Call as the memory of `node` is freed. It looks at nothing inside `node`.
  void markDestroyed(Node node, llvm::StringRef cause) {
    forget(find(node), causes.intern(cause));
  }

  /// Call for a node that was just created: if its address is known, what lived
  /// there before was erased unannounced.
  void markCreated(Node node);

  /// Call after MLIR may have erased things unannounced, as some patterns do.
  /// Older ids are then checked against the IR before they are next trusted.
  void distrust() { ++epoch; }

  void reserve(size_t count);

private:
  struct Entry {
    Node node;
    /// When it was last seen alive; once `node` is null, the interned cause.
    int32_t stamp;
  };

  void forget(Id id, int32_t cause);
  void reconcile();

  RootLister forEachRoot;
  std::vector<Entry> entries;
  llvm::DenseMap<void *, Id> ids;
  Interner causes;
  int32_t epoch = 0;
  /// Only scripts ask for values, so most runs need not look for them.
  bool hasValues = false;
};

} // namespace explorer
