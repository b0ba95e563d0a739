#include "rewrite/MismatchFinder.h"

#include "ir/Diagnostics.h"
#include "mlir/Conversion/PDLToPDLInterp/PDLToPDLInterp.h"
#include "mlir/Dialect/PDLInterp/IR/PDLInterp.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Rewrite/PatternApplicator.h"
#include "rewrite/Pdl.h"
#include "rewrite/PdlChecks.h"

using namespace mlir;
using namespace explorer;

class MismatchFinder::Matcher {
public:
  Matcher(Operation *pattern, int32_t row, int fileIndex,
          const SourceText &source, const ConstraintLog &log)
      : row(row), fileIndex(fileIndex), file(source.getName()),
        written(pattern->clone()), log(log) {
    written->walk([&](Operation *op) {
      lines[op] = placeInSource(op->getLoc(), source).line;
    });
  }

  void compile();
  /// Returns why `op` does not match. It returns nothing if `op` matches, or
  /// does not have the name of the pattern's root.
  std::optional<std::string> ask(Operation *op, PatternRewriter &rewriter);

  const int32_t row;

private:
  void bindNativeCall(Operation *call, PDLPatternModule &target);
  void watchCheck(Operation *check, CheckWording wording, int number,
                  PDLPatternModule &target);

  int fileIndex;
  std::string file;
  OwningOpRef<Operation *> written;
  llvm::DenseMap<Operation *, int> lines;
  const ConstraintLog &log;
  StringAttr root;
  FrozenRewritePatternSet frozen;
  std::optional<PatternApplicator> applicator;

  /// Several checks may fail, as in a loop over users. This is the one with
  /// which the match came furthest.
  int failedCheck = -1;
  std::string reason;
  /// Whether the constraint that was called last here has no recorded answer.
  /// The real matcher orders its checks in its own way, and may have given up
  /// before it came to that constraint.
  bool wasUnasked = false;
};

void MismatchFinder::Matcher::bindNativeCall(Operation *call,
                                             PDLPatternModule &target) {
  const StringRef name = call->getAttrOfType<StringAttr>("name");
  // MLIR wants a function for each name, though no rewrite is ever run here.
  if (isa<pdl_interp::ApplyRewriteOp>(call))
    return target.registerRewriteFunction(
        name, PDLRewriteFunction([](PatternRewriter &, PDLResultList &,
                                    ArrayRef<PDLValue>) { return failure(); }));
  const auto kinds = llvm::map_to_vector(call->getResultTypes(), pdlKindOf);
  target.registerConstraintFunction(
      name, PDLConstraintFunction(
                [this, name, kinds](PatternRewriter &, PDLResultList &results,
                                    ArrayRef<PDLValue> arguments) {
                  const std::optional<LogicalResult> verdict =
                      log.repeat({name.rsplit('@').first, fileIndex, true,
                                  arguments, kinds, results});
                  wasUnasked = !verdict;
                  return verdict.value_or(failure());
                }));
}

void MismatchFinder::Matcher::watchCheck(Operation *check, CheckWording wording,
                                         int number, PDLPatternModule &target) {
  const unsigned edge = check->getNumSuccessors() - 1;
  Block *onFailure = check->getSuccessor(edge);
  const bool isConstraint = isa<pdl_interp::ApplyConstraintOp>(check);
  // A constraint that the real matcher never asked is passed over, to find the
  // check that did fail.
  const bool mayPass = isConstraint && check->getNumResults() == 0;
  const std::string name = "#" + std::to_string(number);
  OpBuilder builder(check->getContext());
  Block *detour = builder.createBlock(check->getParentRegion(),
                                      ++check->getBlock()->getIterator());
  pdl_interp::ApplyConstraintOp::create(
      builder, check->getLoc(), TypeRange(), name, wording.evidence,
      /*isNegated=*/false, mayPass ? check->getSuccessor(0) : onFailure,
      onFailure);
  check->setSuccessor(detour, edge);

  const int line = lines.lookup(findWritten(check, *written));
  const std::string place =
      line ? " (" + file + ":" + std::to_string(line) + ")" : "";
  target.registerConstraintFunction(
      name,
      PDLConstraintFunction(
          [=, this, explain = std::move(wording.explain)](
              PatternRewriter &, PDLResultList &, ArrayRef<PDLValue> facts) {
            const bool isUnasked = isConstraint && wasUnasked;
            if (number > failedCheck && !(isUnasked && mayPass)) {
              failedCheck = number;
              reason = (isUnasked ? "a later check ruled it out before "
                                    "this constraint was called"
                                  : explain(facts)) +
                       place;
            }
            return success(isUnasked);
          }));
}

void MismatchFinder::Matcher::compile() {
  OwningOpRef<ModuleOp> module = ModuleOp::create(written->getLoc());
  module->push_back(written->clone());
  // The module is lowered in the same steps as `FrozenRewritePatternSet` takes.
  module->getBody()->walk([](Operation *op) {
    if (isOpTriviallyDead(op))
      op->erase();
  });
  PassManager lowering((*module)->getName());
  llvm::DenseMap<Operation *, PDLPatternConfigSet *> noConfigurations;
  lowering.addPass(createConvertPDLToPDLInterpPass(noConfigurations));
  if (failed(lowering.run(*module)))
    return;

  PDLPatternModule target(std::move(module));
  SmallVector<std::pair<Operation *, CheckWording>> checks;
  target.getModule().walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isa<pdl_interp::ApplyConstraintOp, pdl_interp::ApplyRewriteOp>(op))
      bindNativeCall(op, target);
    if (auto match = dyn_cast<pdl_interp::RecordMatchOp>(op))
      root = match.getRootKindAttr();
    if (std::optional<CheckWording> wording = wordCheck(op))
      checks.emplace_back(op, std::move(*wording));
  });
  for (auto [number, check] : llvm::enumerate(checks))
    watchCheck(check.first, std::move(check.second), static_cast<int>(number),
               target);
  frozen = FrozenRewritePatternSet(RewritePatternSet(std::move(target)));
  applicator.emplace(frozen).applyDefaultCostModel();
}

std::optional<std::string>
MismatchFinder::Matcher::ask(Operation *op, PatternRewriter &rewriter) {
  if (!applicator || (root && root != op->getName().getIdentifier()))
    return std::nullopt;
  failedCheck = -1;
  bool matches = false;
  (void)applicator->matchAndRewrite(op, rewriter, [&](const Pattern &) {
    matches = true;
    return false;
  });
  if (matches || failedCheck < 0)
    return std::nullopt;
  return reason;
}

MismatchFinder::MismatchFinder(Observer &observer) : observer(observer) {}

MismatchFinder::~MismatchFinder() { observer.findMismatches = nullptr; }

void MismatchFinder::add(Operation *pattern, int32_t row, int fileIndex,
                         const SourceText &source) {
  matchers.push_back(
      std::make_unique<Matcher>(pattern, row, fileIndex, source, log));
}

void MismatchFinder::start() {
  for (const auto &matcher : matchers)
    matcher->compile();
  if (!matchers.empty())
    observer.findMismatches = [this](Operation *op, PatternRewriter &rewriter) {
      ask(op, rewriter);
    };
}

void MismatchFinder::ask(Operation *op, PatternRewriter &rewriter) {
  for (const auto &matcher : matchers)
    if (!observer.isStopped())
      if (const auto reason = matcher->ask(op, rewriter))
        observer.reportMismatch(op, matcher->row, *reason);
  log.clear();
}
