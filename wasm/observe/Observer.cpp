#include "observe/Observer.h"

#include "hooks/DriverCalls.h"
#include "ir/Diagnostics.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace explorer;

namespace {
/// These are the words for a kind of step: as the subject of a message, and as
/// an Activity.
struct Wording {
  const char *name;
  const char *phrase;
};
} // namespace

static Wording wordingOf(StepKind kind) {
  switch (kind) {
  case StepKind::Pattern:
    return {"a pattern", "the matching of patterns on '@'"};
  case StepKind::Fold:
    return {"a fold", "the fold of '@'"};
  case StepKind::DeadCode:
    return {"dead code removal", "dead code removal on '@'"};
  case StepKind::Constant:
    return {"the CSE of constants", "the CSE of constants on '@'"};
  case StepKind::UnreachableBlocks:
    return {"the removal of unreachable blocks",
            "the removal of unreachable blocks"};
  case StepKind::RegionSimplification:
    return {"region simplification", "region simplification"};
  case StepKind::Pipeline:
    return {"the pass manager", "the pass manager on '@'"};
  case StepKind::Pass:
    return {"a pass", "pass '$' on '@'"};
  case StepKind::Driver:
    return {"a driver", "the $ driver on '@'"};
  case StepKind::Legalization:
    return {"a legalization", "the legalization of '@'"};
  case StepKind::Transform:
    return {"a transform operation", "the transform operation '@'"};
  }
  llvm_unreachable("unknown step");
}

/// Calls each subscriber with the watch switched off. A subscriber may verify
/// or print, and those calls are not the driver's.
template <typename Call>
void Observer::tell(Call call) {
  const llvm::SaveAndRestore<DriverWatch *> unwatched(activeWatch, nullptr);
  for (Subscriber *subscriber : subscribers)
    call(*subscriber);
}

/// This is a function of its own so that no local variable of `run` lives
/// across the jump.
LLVM_ATTRIBUTE_NOINLINE static void runUntilJump(std::jmp_buf &exit,
                                                 function_ref<void()> work) {
  if (setjmp(exit) == 0)
    work();
}

void Observer::run(function_ref<void()> work) {
  const llvm::SaveAndRestore<DriverWatch *> outerWatch(activeWatch, nullptr);
  const ScopedActivity activity({Party::Engine, "the driver"});
  baseDepth = progress::getDepth();
  MLIRContext *context = document.getContext();
  context->registerActionHandler(
      [](function_ref<void()> perform, const tracing::Action &action) {
        if (activeWatch)
          activeWatch->handleAction(action, perform);
        else
          perform();
      });
  isRunning = true;
  Objection failure = document.tryTo("go on", document.getRoot(),
                                     [&] { runUntilJump(exit, work); });
  isRunning = isForwarding = false;
  if (failure) {
    document.abandon();
    document.getHandles().distrust();
    document.noteEdit();
    if (!steps.empty()) {
      failure->message += ": it gave up in " + describeOpenStep();
      failure->place = placeOf(steps.back());
    }
    stop(std::move(failure));
  }
  context->registerActionHandler(nullptr);
  activeWatch = nullptr;
  while (!steps.empty())
    close(StepOutcome::Stopped, /*isKept=*/true);
}

void Observer::mark(size_t depth, StepKind kind, StringRef label,
                    OperationName name) {
  const bool isPattern = kind == StepKind::Pattern && !label.empty();
  progress::enter(baseDepth + depth,
                  {Party::Step,
                   isPattern ? "pattern '$' on '@'" : wordingOf(kind).phrase,
                   label, name.getStringRef()});
}

void Observer::attempt(StepKind kind, Operation *op) {
  if (progress::checkpoint())
    abandon(Problem(ProblemKind::Halt, "", placeOf(begin(kind, op))));
  if (kind == StepKind::Fold)
    tell([&](Subscriber &subscriber) { subscriber.foldAttempted(op); });
  mark(steps.size(), kind, "", op->getName());
}

Step Observer::makeStep(StepKind kind, Operation *op) {
  return {.kind = kind,
          .op = op,
          .name = op->getName(),
          .location = op->getLoc(),
          .row = rowCount++,
          .parent = steps.empty() ? -1 : steps.back().row,
          .iteration = iteration};
}

Step &Observer::begin(StepKind kind, Operation *op) {
  steps.push_back(makeStep(kind, op));
  tell([&](Subscriber &subscriber) { subscriber.stepBegan(steps.back()); });
  return steps.back();
}

void Observer::enter(StepKind kind, Operation *op, StringRef label) {
  begin(kind, op).label = label;
  resume();
}

void Observer::resume() {
  const Step &step = steps.back();
  if (progress::checkpoint())
    abandon(Problem(ProblemKind::Halt, "", placeOf(step)));
  mark(steps.size() - 1, step.kind,
       step.pattern < 0 ? step.label : StringRef(catalogue[step.pattern].name),
       step.name);
}

void Observer::identifyPattern(int32_t row) {
  Step &step = steps.back();
  step.pattern = row;
  ++catalogue[row].attempts;
  resume();
  tell([&](Subscriber &subscriber) { subscriber.patternBegan(step); });
}

void Observer::report(const Change &change) {
  if (isForwarding)
    return;
  Step *step = getOpenStep();
  auto *op = dyn_cast<Operation *>(change.node);
  const bool isErasure = change.kind == ChangeKind::Erased ||
                         change.kind == ChangeKind::BlockErased;
  document.noteEdit();
  if (change.kind == ChangeKind::Inserted && !runsPasses &&
      !document.release(op))
    document.getHandles().markCreated(op);
  if (step) {
    ++step->changeCount;
    step->hasErasedOp |= isErasure && op == step->op;
  }
  tell([&](Subscriber &subscriber) { subscriber.changed(step, change); });
  // The edit is counted now, because an erasure that is yet to come outdates
  // whatever a subscriber has printed.
  document.noteEdit();
  if (!isErasure || runsPasses || defersErasures)
    return;
  if (op)
    document.release(op);
  document.getHandles().markErased(change.node, describeErasure());
}

void Observer::reportMatchFailure(StringRef reason) {
  tell([&](Subscriber &subscriber) { subscriber.matchFailed(reason); });
}

void Observer::reportMismatch(Operation *op, int32_t row, StringRef reason) {
  ++catalogue[row].attempts;
  if (++failedCount > maxFailedSteps)
    return;
  Step step = makeStep(StepKind::Pattern, op);
  step.pattern = row;
  step.outcome = StepOutcome::Failed;
  tell([&](Subscriber &subscriber) { subscriber.mismatched(step, reason); });
}

void Observer::end(bool isApplied) {
  const Step &step = steps.back();
  // Only in these kinds of step is every erasure reported. In the others,
  // MLIR's own code may erase without telling the listener.
  const bool reportsAll =
      step.kind == StepKind::DeadCode || step.kind == StepKind::Constant ||
      (step.kind == StepKind::Pattern && (!isApplied || isUsers(step)));
  if (!reportsAll || defersErasures)
    document.getHandles().distrust();
  // The edit is counted again, because an erasure is reported, and so counted,
  // before it happens.
  if (!reportsAll || step.changeCount > 0)
    document.noteEdit();
  tell([&](Subscriber &subscriber) { subscriber.stepEnding(step, isApplied); });

  if (stopped)
    return close(StepOutcome::Stopped, /*isKept=*/true);
  if (isApplied && step.pattern >= 0)
    ++catalogue[step.pattern].hits;
  const bool isIdle =
      !isApplied && step.changeCount == 0 && step.row + 1 == rowCount;
  close(isApplied ? StepOutcome::Applied : StepOutcome::Failed,
        !isIdle || ++failedCount <= maxFailedSteps);
}

void Observer::endAs(StepOutcome outcome) {
  if (defersErasures && outcome == StepOutcome::RolledBack)
    document.getHandles().distrust();
  document.noteEdit();
  tell([&](Subscriber &subscriber) {
    subscriber.stepEnding(steps.back(), outcome == StepOutcome::Applied);
  });
  close(outcome, /*isKept=*/true);
}

void Observer::discard() { close(StepOutcome::Failed, /*isKept=*/false); }

void Observer::close(StepOutcome outcome, bool isKept) {
  Step step = steps.pop_back_val();
  step.outcome = outcome;
  if (!isKept)
    rowCount = step.row;
  if (outcome == StepOutcome::Applied && !steps.empty())
    steps.back().hasAppliedPart = true;
  progress::leave(baseDepth + steps.size());
  tell([&](Subscriber &subscriber) { subscriber.stepEnded(step, isKept); });
}

void Observer::stop(Objection reason) {
  if (!std::exchange(stopped, true))
    problem = std::move(reason);
  if (runsPasses && isRunning)
    std::longjmp(exit, 1);
}

void Observer::abandon(Objection reason) {
  stop(std::move(reason));
  std::longjmp(exit, 1);
}

std::string Observer::describeCause(StepKind kind, int32_t pattern,
                                    StringRef operation) {
  if (kind == StepKind::Fold)
    return ("the fold of '" + operation + "'").str();
  return pattern < 0 ? wordingOf(kind).name
                     : "pattern '" + catalogue[pattern].name + "'";
}

std::string Observer::describeOpenStep() {
  const Step *step = getOpenStep();
  if (!step)
    return "a native PDL constraint";
  return describeCause(step->kind, step->pattern, step->name.getStringRef()) +
         " at step " + std::to_string(step->row + 1);
}

StringRef Observer::describeErasure() {
  const Step *step = getOpenStep();
  if (!step || step->pattern < 0)
    return step ? wordingOf(step->kind).name : "the driver";
  std::string &cause = erasureCauses[step->pattern];
  if (cause.empty())
    cause = describeCause(step->kind, step->pattern, "");
  return cause;
}

Place Observer::placeOf(const Step &step) const {
  const Outline &outline = document.getOutline();
  if (outline.has(step.origin))
    return {outline.lines[step.origin], outline.columns[step.origin]};
  return placeInSource(step.location, document.getSource());
}

Problem Observer::blameStep(ProblemKind kind, const Twine &deed) {
  return {kind, describeOpenStep() + " " + deed,
          steps.empty() ? Place() : placeOf(steps.back())};
}

Problem Observer::noteStep(Problem hazard) {
  return std::move(hazard).note("by " + describeOpenStep(),
                                steps.empty() ? Place()
                                              : placeOf(steps.back()));
}
