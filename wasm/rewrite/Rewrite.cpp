#include "rewrite/Rewrite.h"

#include "mlir/IR/Action.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"

using namespace mlir;
using namespace explorer;

static int64_t countOperations(Operation *root) {
  int64_t count = 0;
  root->walk([&](Operation *) { ++count; });
  return count;
}

static size_t countBlockArguments(Operation *root) {
  size_t count = 0;
  root->walk([&](Block *block) { count += block->getNumArguments(); });
  return count;
}

Rewrite::Rewrite(Walker &walker, Operation *root, RewriteOptions options,
                 PatternHost &host, RewriteListener *listener)
    : walker(walker), document(walker.getDocument()), root(root),
      options(options), listener(listener),
      patterns(document.getContext(), host,
               [this](int row) { identifyPattern(row); }),
      recorder(document, options.trace),
      rewriter(document, root, options.driver == Driver::Walk,
               [this](Problem hazard) { stopAtHazard(std::move(hazard)); }),
      size(countOperations(root)), termination(root, size) {
  if (options.check)
    check.emplace(document, root);
}

void Rewrite::stop(Objection problem, Ending why) {
  if (isStopped())
    return;
  ending = why;
  recorder.getTrace().problem = std::move(problem);
}

Objection Rewrite::checkRoot() {
  if (options.driver == Driver::Greedy &&
      !root->hasTrait<OpTrait::IsIsolatedFromAbove>())
    return Problem(
               ProblemKind::Hazard,
               "the greedy driver needs a root that is isolated from above, "
               "and " +
                   describe(root) +
                   (root->isRegistered() ? " is not" : " is not known to be"),
               document.placeOf(root))
        .note("choose an enclosing function or module, or use the walk driver");
  if (Objection invalid = check ? check->verifyAll() : std::nullopt)
    return std::move(*invalid).note(
        "the IR does not verify before the first step");
  return walker.getGuard().checkRewrite(root);
}

bool Rewrite::runGreedyDriver() {
  GreedyRewriteConfig config;
  config.setUseTopDownTraversal(options.topDown)
      .setMaxIterations(options.maxIterations)
      .setMaxNumRewrites(options.maxRewrites)
      .enableFolding(options.fold)
      .enableConstantCSE(options.cseConstants)
      .setStrictness(options.strictness)
      .setRegionSimplificationLevel(options.regionSimplify)
      .setListener(this);

  int &iteration = recorder.getTrace().iterationCount;
  MLIRContext *context = document.getContext();
  context->registerActionHandler(
      [&](function_ref<void()> perform, const tracing::Action &action) {
        perform();
        // A pattern may run a driver of its own.
        const Recorder::Step *step = recorder.getOpenStep();
        if (action.getTag() != "GreedyPatternRewriteIteration" ||
            (step && step->kind == StepKind::Pattern))
          return;
        observe(nullptr, [&] { endOpenStep(); });
        if (isStopped())
          return;
        // Counted ahead, because constants are merged before the action begins.
        ++iteration;
        if (options.maxIterations != GreedyRewriteConfig::kNoLimit)
          termination.sawProgress();
        else
          termination.sawIteration(size);
      });
  const bool converged =
      succeeded(applyPatternsGreedily(root, patterns.getFrozen(), config));
  context->registerActionHandler(nullptr);
  if (!isStopped())
    --iteration;
  return converged;
}

RewriteTrace Rewrite::run(const PatternSources &sources) && {
  RewriteTrace &trace = recorder.getTrace();
  Objection problem = checkRoot();
  if (!problem)
    problem = patterns.build(sources);
  if (problem)
    stop(problem);
  takeSnapshot(/*changed=*/true);

  Ending natural = Ending::Walked;
  if (!isStopped()) {
    trace.iterationCount = 1;
    observe(this, [&] {
      if (options.driver == Driver::Walk)
        walkAndApplyPatterns(root, patterns.getFrozen(), this);
      else
        natural =
            runGreedyDriver() ? Ending::Converged : Ending::OutOfIterations;
    });
  }
  if (Objection invalid =
          check && !isStopped() ? check->verifyAll() : std::nullopt)
    stop(
        std::move(*invalid).note("the IR does not verify after the last step"));

  trace.ending = ending.value_or(natural);
  trace.catalogue = std::move(patterns.getCatalogue());
  return std::move(recorder).finish();
}

bool Rewrite::insertKnownConstant(Operation *op, Call call) {
  if (isStopped())
    return true;
  const auto position = std::pair(op->getBlock(), op->getPrevNode());
  beginStep(StepKind::Constant, op);
  const bool isKept = call();
  if (isKept && position != std::pair(op->getBlock(), op->getPrevNode()))
    recorder.addChange(ChangeKind::Moved, op);
  endOpenStep();
  return isKept;
}

bool Rewrite::runRegionStep(StepKind kind, Call call) {
  endOpenStep();
  if (isStopped())
    return false;
  beginStep(kind, root);
  // Block arguments come and go without a word to the listener, and the call
  // does not always count that as a change.
  const bool watchesArguments =
      kind == StepKind::RegionSimplification && (options.trace || check);
  const size_t arguments = watchesArguments ? countBlockArguments(root) : 0;
  const bool changed = call();
  if ((watchesArguments && countBlockArguments(root) != arguments) ||
      (changed && recorder.getOpenStep()->changeCount == 0))
    recorder.addChange(ChangeKind::Unreported, root);
  document.getHandles().distrust();
  endOpenStep();
  return changed;
}

bool Rewrite::eraseUnreachableBlocks(Call call) {
  return runRegionStep(StepKind::UnreachableBlocks, call);
}

bool Rewrite::simplifyRegions(Call call) {
  return runRegionStep(StepKind::RegionSimplification, call);
}

// The driver acts on these two answers after they return, so their steps stay
// open until its next call.

bool Rewrite::isOpTriviallyDead(Operation *op, Call call) {
  endOpenStep();
  if (isStopped() || !call())
    return false;
  beginStep(StepKind::DeadCode, op);
  return true;
}

bool Rewrite::fold(Operation *op, Call call) {
  if (isStopped() || !call())
    return false;
  beginStep(StepKind::Fold, op);
  return true;
}

bool Rewrite::matchAndRewrite(Operation *op, PatternRewriter &driverRewriter,
                              Match match) {
  // A fold is still open only if its constant could not be made.
  if (recorder.getOpenStep())
    endStep(/*applied=*/false);
  if (isStopped())
    return false;
  rewriter.prepare(op, driverRewriter.getListener());
  auto begin = [&](const Pattern &pattern) {
    if (isStopped())
      return false;
    beginStep(StepKind::Pattern, op);
    identifyPattern(patterns.rowOf(pattern));
    return true;
  };
  return match(rewriter, begin, [&](bool succeeded) { endPattern(succeeded); });
}
