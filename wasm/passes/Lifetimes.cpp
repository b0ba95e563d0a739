#include "passes/Lifetimes.h"

#include "ir/Wrap.h"

using namespace mlir;
using namespace explorer;

static Lifetimes *active = nullptr;

Lifetimes::Lifetimes(Document &document) : document(document) { active = this; }

Lifetimes::~Lifetimes() { active = nullptr; }

// Every way to create or to erase an operation ends in one of these two
// functions.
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
    Handles &handles = active->getDocument().getHandles();
    auto forget = [&](Node node) {
      handles.markDestroyed(node, active->cause);
    };
    forget(op);
    llvm::for_each(op->getResults(), forget);
    for (Region &region : op->getRegions())
      forget(&region);
  }
  return realDestroy(op);
}
// NOLINTEND(misc-use-internal-linkage)
