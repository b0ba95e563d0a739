#include "rewrite/Termination.h"

#include "ir/Limits.h"

using namespace mlir;
using namespace explorer;

/// A worklist can bring an operation back a few times and still drain.
static constexpr int repeatsOfACycle = 8;
static constexpr int64_t hashingPerChange = 64;

/// Equal for IR that prints the same, whatever the addresses and locations.
static llvm::hash_code hashStructure(Operation *root) {
  llvm::DenseMap<void *, size_t> numbers;
  llvm::hash_code hash(0);
  auto mix = [&](auto... parts) { hash = llvm::hash_combine(hash, parts...); };
  auto number = [&](Node node) {
    return numbers.try_emplace(node.getOpaqueValue(), numbers.size())
        .first->second;
  };
  forEachNode(root, [&](Node node) {
    mix(number(node), number(parentOf(node)));
    if (auto value = dyn_cast<Value>(node))
      mix(value.getType());
    auto *op = dyn_cast<Operation *>(node);
    if (!op)
      return;
    mix(op->getName(), op->getRawDictionaryAttrs(), op->hashProperties());
    for (const Value operand : op->getOperands())
      mix(number(operand));
    for (Block *successor : op->getSuccessors())
      mix(number(successor));
  });
  return hash;
}

bool TerminationWatch::hasReturned(Cause cause, int64_t size) {
  if (!checkpoint || checkpoint->cause != cause || checkpoint->size != size ||
      hashed > hashingPerChange * work)
    return false;
  hashed += size;
  return hashStructure(root) == checkpoint->hash;
}

std::optional<Ending> TerminationWatch::afterChange(Cause cause, int64_t size) {
  ++changes;
  ++work;
  const bool isKnown = llvm::any_of(culprits, [&](Cause known) {
    return known.kind == cause.kind && known.pattern == cause.pattern;
  });
  if (!isKnown)
    culprits.push_back(cause);

  if (hasReturned(cause, size) && ++repeats == repeatsOfACycle) {
    const bool hasPattern = llvm::any_of(culprits, [](Cause culprit) {
      return culprit.kind == StepKind::Pattern;
    });
    return hasPattern ? Ending::Cycle : Ending::EndlessFold;
  }
  // A few large expansions are no runaway, unless they outgrow the engine.
  const bool keepsGrowing =
      size > 500 + (10 * initialSize) && changes > 1000 + (2 * initialSize);
  if (keepsGrowing || size > int64_t{2} * maxOperations)
    return Ending::Growth;
  if (changes > 200'000 + (100 * initialSize))
    return Ending::TooLong;

  if (work >= nextCheckpoint) {
    nextCheckpoint = 2 * work;
    checkpoint = {cause, size, hashStructure(root)};
    repeats = 0;
    culprits = {cause};
  }
  return std::nullopt;
}
