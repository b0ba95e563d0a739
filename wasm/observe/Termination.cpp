#include "observe/Termination.h"

#include "ir/Limits.h"
#include "ir/StructureHash.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace explorer;

/// A state has to come back this often to count as a cycle, because a worklist
/// can bring an operation back a few times and still drain.
static constexpr int repeatsOfACycle = 8;
static constexpr int64_t hashingPerChange = 64;

TerminationWatch::TerminationWatch(Observer &observer, Operation *root)
    : observer(observer), root(root) {
  root->walk([&](Operation *) { ++size; });
  initialSize = size;
  nextCheckpoint = 16 + (2 * size);
  observer.subscribe(*this);
}

void TerminationWatch::changed(const Step *, const Change &change) {
  if (change.kind == ChangeKind::Inserted)
    ++size;
  else if (change.kind == ChangeKind::Erased)
    --size;
}

void TerminationWatch::stepEnded(const Step &step, bool) {
  if (step.outcome != StepOutcome::Applied || observer.isStopped())
    return;
  if (std::exchange(iteration, step.iteration) != step.iteration) {
    // An iteration is charged as much work as one change of each operation.
    if (limitsIterations)
      repeats = 0;
    else
      work += size;
  }
  if (step.kind == StepKind::Pattern && limitsPatterns)
    repeats = 0;

  const Cause cause{step.kind, step.pattern, step.name, step.origin,
                    step.origin == noId ? LocationAttr(step.location)
                                        : LocationAttr()};
  const bool isKnown = llvm::any_of(culprits, [&](const auto &known) {
    return known.first.kind == cause.kind &&
           known.first.pattern == cause.pattern;
  });
  if (!isKnown)
    culprits.emplace_back(cause, observer.placeOf(step));
  ending = judge(cause);
  if (ending)
    return observer.stop(explain(*ending));

  if (work >= nextCheckpoint) {
    nextCheckpoint = 2 * work;
    checkpoint = {cause, size, hashStructure(root)};
    repeats = 0;
    culprits = {{cause, observer.placeOf(step)}};
  }
}

bool TerminationWatch::hasReturned(Cause cause) {
  if (!checkpoint || checkpoint->cause != cause || checkpoint->size != size ||
      hashed > hashingPerChange * work)
    return false;
  hashed += size;
  return hashStructure(root) == checkpoint->hash;
}

std::optional<Ending> TerminationWatch::judge(Cause cause) {
  ++changes;
  ++work;
  if (hasReturned(cause) && ++repeats == repeatsOfACycle) {
    const bool hasPattern = llvm::any_of(culprits, [](const auto &culprit) {
      return culprit.first.kind == StepKind::Pattern;
    });
    return hasPattern ? Ending::Cycle : Ending::EndlessFold;
  }
  if (allowsGrowth)
    return std::nullopt;
  // A few large expansions do not count as endless growth, unless they pass the
  // engine's limit.
  const bool keepsGrowing =
      size > 500 + (10 * initialSize) && changes > 1000 + (2 * initialSize);
  if (keepsGrowing || size > int64_t{2} * maxOperations)
    return Ending::Growth;
  if (changes > 200'000 + (100 * initialSize))
    return Ending::TooLong;
  return std::nullopt;
}

Problem TerminationWatch::explain(Ending why) {
  // The patterns are named in the catalogue's order, so that the message does
  // not depend on where the cycle was cut.
  llvm::stable_sort(culprits, [](const auto &left, const auto &right) {
    return static_cast<unsigned>(left.first.pattern) <
           static_cast<unsigned>(right.first.pattern);
  });
  const std::string causes =
      llvm::join(llvm::map_range(llvm::make_first_range(culprits),
                                 [&](const Cause &cause) {
                                   return observer.describeCause(
                                       cause.kind, cause.pattern,
                                       cause.name.getStringRef());
                                 }),
                 ", ");
  auto problem = [&](const Twine &message, const Twine &advice) {
    return Problem(ProblemKind::Convergence, message, culprits.front().second)
        .note(advice);
  };

  if (why == Ending::Cycle)
    return problem("the rewrite never ends: the same IR keeps coming back, in "
                   "a cycle of " +
                       causes,
                   "each pattern has to bring the IR closer to a form on which "
                   "none applies; more iterations will not help");
  if (why == Ending::EndlessFold)
    return problem("the rewrite never ends: an endless fold; " + causes +
                       " succeeds again and again on the same IR",
                   "folds do not count towards the driver's limits, so native "
                   "MLIR hangs here; look for an operation that uses its own "
                   "result, or switch folding off");
  if (why == Ending::Growth)
    return problem("the rewrite was stopped because the IR only grows: from " +
                       Twine(initialSize) + " to " + Twine(size) +
                       " operations, by " + causes,
                   "look for a pattern that matches what it creates");
  return problem("the rewrite was stopped at the limit of " +
                     Twine(changes - 1) + " changes, the latest by " + causes,
                 "the IR neither grew nor was seen to repeat; look for a "
                 "pattern that keeps changing a value");
}
