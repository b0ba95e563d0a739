#pragma once

#include "mlir/IR/Operation.h"
#include "mlir/IR/Unit.h"

namespace explorer {

/// An operation, a region, a block or a value.
using Node = mlir::IRUnit;

enum class NodeKind : uint8_t { Operation, Region, Block, Value };

/// From index `begin` up to, but without, `end`.
struct IndexRange {
  int begin = 0;
  int end = 0;
};

NodeKind kindOf(Node node);

/// What directly holds or defines `node`; null at the top.
Node parentOf(Node node);

/// The operation itself, or the nearest one above; null if there is none.
mlir::Operation *ownerOf(Node node);

/// The position of `node` among its parent's children or values.
int indexOf(Node node);

/// Whether `inner` is `outer` or lies inside it.
bool contains(Node outer, Node inner);

/// Calls `callback` on `top` and everything inside it, values included.
void forEachNode(Node top, llvm::function_ref<void(Node)> callback);

/// The name under which `op` can be referred to, if it has one.
mlir::StringAttr symbolNameOf(mlir::Operation *op);

/// For messages: `'scf.for'`, or `block 1 of 'func.func'`.
std::string describe(Node node);

/// A use from outside `top` of a value or block in it, or any use of its own
/// results. Erasing `top` would leave that user with a dangling pointer.
mlir::Operation *findRemainingUser(Node top);

} // namespace explorer
