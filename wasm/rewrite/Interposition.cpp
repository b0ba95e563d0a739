#include "rewrite/Interposition.h"

#include "mlir/Transforms/FoldUtils.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace explorer;

static DriverObserver *activeObserver = nullptr;

void explorer::observe(DriverObserver *observer, function_ref<void()> work) {
  const llvm::SaveAndRestore active(activeObserver, observer);
  work();
}

template <typename Hook, typename Call, typename... Subject>
static bool dispatch(Hook hook, Call call, Subject... subject) {
  if (!activeObserver)
    return call();
  llvm::SaveAndRestore<DriverObserver *> observer(activeObserver, nullptr);
  return (observer.get()->*hook)(subject..., call);
}

// Declares `real<Name>` and opens the definition of its wrapper. The build
// reads the mangled names from this file. A member function takes `this` first.
#define WRAP(Result, Name, mangled, ...)                                       \
  Result real##Name(__VA_ARGS__) asm("__real_" mangled);                       \
  Result wrap##Name(__VA_ARGS__) asm("__wrap_" mangled);                       \
  Result wrap##Name(__VA_ARGS__)

// NOLINTBEGIN(misc-use-internal-linkage): the linker needs to see these.
// clang-format off
WRAP(bool, InsertKnownConstant, "_ZN4mlir15OperationFolder19insertKnownConstantEPNS_9OperationENS_9AttributeE",
     OperationFolder *folder, Operation *op, Attribute value) {
  return dispatch(&DriverObserver::insertKnownConstant,
                  [&] { return realInsertKnownConstant(folder, op, value); }, op);
}

WRAP(LogicalResult, EraseUnreachableBlocks, "_ZN4mlir22eraseUnreachableBlocksERNS_12RewriterBaseEN4llvm15MutableArrayRefINS_6RegionEEE",
     RewriterBase &rewriter, MutableArrayRef<Region> regions) {
  return success(dispatch(&DriverObserver::eraseUnreachableBlocks,
                          [&] { return succeeded(realEraseUnreachableBlocks(rewriter, regions)); }));
}

WRAP(bool, IsOpTriviallyDead, "_ZN4mlir17isOpTriviallyDeadEPNS_9OperationE",
     Operation *op) {
  return dispatch(&DriverObserver::isOpTriviallyDead,
                  [&] { return realIsOpTriviallyDead(op); }, op);
}

WRAP(LogicalResult, Fold, "_ZN4mlir9Operation4foldERN4llvm15SmallVectorImplINS_12OpFoldResultEEE",
     Operation *op, SmallVectorImpl<OpFoldResult> &results) {
  return success(dispatch(&DriverObserver::fold,
                          [&] { return succeeded(realFold(op, results)); }, op));
}

WRAP(LogicalResult, SimplifyRegions, "_ZN4mlir15simplifyRegionsERNS_12RewriterBaseEN4llvm15MutableArrayRefINS_6RegionEEEb",
     RewriterBase &rewriter, MutableArrayRef<Region> regions, bool mergeBlocks) {
  return success(dispatch(&DriverObserver::simplifyRegions,
                          [&] { return succeeded(realSimplifyRegions(rewriter, regions, mergeBlocks)); }));
}

WRAP(LogicalResult, MatchAndRewrite, "_ZN4mlir17PatternApplicator15matchAndRewriteEPNS_9OperationERNS_15PatternRewriterEN4llvm12function_refIFbRKNS_7PatternEEEENS6_IFvS9_EEENS6_IFNS5_13LogicalResultES9_EEE",
     PatternApplicator *applicator, Operation *op, PatternRewriter &rewriter,
     function_ref<bool(const Pattern &)> canApply,
     function_ref<void(const Pattern &)> onFailure,
     function_ref<LogicalResult(const Pattern &)> onSuccess) {
  // clang-format on
  if (!activeObserver)
    return realMatchAndRewrite(applicator, op, rewriter, canApply, onFailure,
                               onSuccess);

  // The drivers' own callbacks do nothing but call their listener's
  // notifyPatternBegin and notifyPatternEnd, which is the observer's to do.
  auto match = [&](PatternRewriter &substitute,
                   DriverObserver::PatternCall begin,
                   function_ref<void(bool)> done) {
    return succeeded(realMatchAndRewrite(
        applicator, op, substitute, begin,
        [&](const Pattern &) { done(false); },
        [&](const Pattern &) {
          done(true);
          return success();
        }));
  };
  llvm::SaveAndRestore<DriverObserver *> observer(activeObserver, nullptr);
  return success(observer.get()->matchAndRewrite(op, rewriter, match));
}
// NOLINTEND(misc-use-internal-linkage)
