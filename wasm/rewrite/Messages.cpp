#include "ir/Diagnostics.h"
#include "rewrite/Rewrite.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace explorer;

static StringRef nameOf(StepKind kind) {
  switch (kind) {
  case StepKind::Pattern:
    return "a pattern";
  case StepKind::Fold:
    return "a fold";
  case StepKind::DeadCode:
    return "dead code removal";
  case StepKind::Constant:
    return "the CSE of constants";
  case StepKind::UnreachableBlocks:
    return "the removal of unreachable blocks";
  case StepKind::RegionSimplification:
    return "region simplification";
  }
  llvm_unreachable("unknown step");
}

std::string Rewrite::describeCause(StepKind kind, int pattern,
                                   StringRef operation) {
  if (kind == StepKind::Fold)
    return ("the fold of '" + operation + "'").str();
  return pattern < 0
             ? nameOf(kind).str()
             : "pattern '" + patterns.getCatalogue()[pattern].name + "'";
}

std::string Rewrite::describeOpenStep() {
  const Recorder::Step *step = recorder.getOpenStep();
  if (!step)
    return "a native PDL constraint";
  return describeCause(step->kind, step->pattern, step->name.getStringRef()) +
         " at step " + std::to_string(getStepIndex() + 1);
}

StringRef Rewrite::describeErasure() {
  const Recorder::Step *step = recorder.getOpenStep();
  if (!step || step->pattern < 0)
    return step ? nameOf(step->kind) : "the driver";
  std::string &cause = erasureCauses[step->pattern];
  if (cause.empty())
    cause = describeCause(step->kind, step->pattern, "");
  return cause;
}

Place Rewrite::placeOfOpenStep() {
  const Recorder::Step *step = recorder.getOpenStep();
  if (!step)
    return {};
  return options.trace ? recorder.placeOf(step->origin)
                       : placeInSource(stepLocation, document.getSource());
}

void Rewrite::blamePattern(ProblemKind kind, const Twine &deed) {
  stop(Problem(kind, describeOpenStep() + " " + deed, placeOfOpenStep()));
}

void Rewrite::stopAtHazard(Problem hazard) {
  stop(std::move(hazard).note("by " + describeOpenStep(), placeOfOpenStep()));
}

Problem Rewrite::describeEndless(Ending why) {
  const ArrayRef<TerminationWatch::Cause> culprits = termination.getCulprits();
  // In the catalogue's order, so that it does not matter where a cycle was cut.
  auto sorted = llvm::to_vector(culprits);
  llvm::stable_sort(sorted, [](auto left, auto right) {
    return static_cast<unsigned>(left.pattern) <
           static_cast<unsigned>(right.pattern);
  });
  const std::string causes = llvm::join(
      llvm::map_range(sorted,
                      [&](TerminationWatch::Cause cause) {
                        return describeCause(cause.kind, cause.pattern,
                                             recorder.getString(cause.name));
                      }),
      ", ");
  const Place place = options.trace
                          ? recorder.placeOf(sorted.front().origin)
                          : placeInSource(stepLocation, document.getSource());
  auto problem = [&](const Twine &message, const Twine &advice) {
    return Problem(ProblemKind::Convergence, message, place).note(advice);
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
                   "MLIR hangs here; look for an "
                   "operation that uses its own result, or switch folding off");
  if (why == Ending::Growth)
    return problem("the rewrite was stopped because the IR only grows: from " +
                       Twine(termination.getInitialSize()) + " to " +
                       Twine(size) + " operations, by " + causes,
                   "look for a pattern that matches what it creates");
  return problem("the rewrite was stopped at the limit of " +
                     Twine(termination.getChangeCount() - 1) +
                     " changes, the latest by " + causes,
                 "the IR neither grew nor was seen to repeat; look for a "
                 "pattern that keeps changing a value");
}
