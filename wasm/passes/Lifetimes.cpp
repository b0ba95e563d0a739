#include "passes/Lifetimes.h"

#include "ir/Wrap.h"

using namespace mlir;
using namespace explorer;

static Lifetimes *active = nullptr;

Lifetimes::Lifetimes(Document &document) : document(document) { active = this; }

Lifetimes::~Lifetimes() { active = nullptr; }

static void forget(Node node) {
  active->getDocument().getHandles().markDestroyed(node, active->cause);
}

static Block *forgetBlock(Block *block) {
  if (active) {
    forget(block);
    llvm::for_each(block->getArguments(), forget);
  }
  return block;
}

// Every way to create an operation, or to erase an operation or a block, ends
// in one of these functions.
// NOLINTBEGIN(misc-use-internal-linkage): the linker needs to see these.
// clang-format off
WRAP(Operation *, Create, "_ZN4mlir9Operation6createENS_8LocationENS_13OperationNameENS_9TypeRangeENS_10ValueRangeENS_14DictionaryAttrENS_16OpaquePropertiesENS_10BlockRangeEj",
     Location location, OperationName name, TypeRange types, ValueRange operands,
     DictionaryAttr attributes, OpaqueProperties properties,
     BlockRange successors, unsigned regions) {
  // clang-format on
  Operation *op = realCreate(location, name, types, operands, attributes,
                             properties, successors, regions);
  if (active && op->getContext() == active->getDocument().getContext())
    active->created(op);
  return op;
}

WRAP(Operation *, Destroy, "_ZN4mlir9OperationD2Ev", Operation *op) {
  if (active) {
    active->destroyed(op);
    forget(op);
    llvm::for_each(op->getResults(), forget);
    for (Region &region : op->getRegions())
      forget(&region);
  }
  return realDestroy(op);
}

// A destructor has two names. Block.cpp calls the second, and all other sources
// call the first.
WRAP(Block *, DeleteBlock, "_ZN4mlir5BlockD1Ev", Block *block) {
  return realDeleteBlock(forgetBlock(block));
}

WRAP(Block *, DestroyBlock, "_ZN4mlir5BlockD2Ev", Block *block) {
  return realDestroyBlock(forgetBlock(block));
}
// NOLINTEND(misc-use-internal-linkage)
