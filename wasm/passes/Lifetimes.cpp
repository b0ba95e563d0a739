#include "passes/Lifetimes.h"

using namespace mlir;
using namespace explorer;

Lifetimes::Lifetimes(Document &document)
    : document(document), outer(std::exchange(lifetimeWatch, this)) {}

Lifetimes::~Lifetimes() { lifetimeWatch = outer; }

void Lifetimes::forget(Node node) {
  document.getHandles().markDestroyed(node, cause);
}

void Lifetimes::didCreate(Operation *op) {
  if (op->getContext() == document.getContext())
    created(op);
}

void Lifetimes::willFree(Operation *op) {
  destroyed(op);
  forget(op);
  for (const Value result : op->getResults())
    forget(result);
  for (Region &region : op->getRegions())
    forget(&region);
}

void Lifetimes::willFree(Block *block) {
  forget(block);
  for (const Value argument : block->getArguments())
    forget(argument);
}
