// The wrappers in this file let a ConversionWatch see the conversion driver.

#include "ir/Wrap.h"
#include "passes/ConversionWatch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace explorer;

using Target = const ConversionTarget &;
using Patterns = const FrozenRewritePatternSet &;
using LegalDetails = std::optional<ConversionTarget::LegalOpDetails>;

/// Returns the watch of the conversion whose own code is making the call, or
/// null.
static ConversionWatch *watchOfDriver() {
  ConversionWatch *watch = activeTracer ? activeTracer->conversion : nullptr;
  return watch == activeWatch ? watch : nullptr;
}

static LogicalResult convert(StringRef name, ArrayRef<Operation *> ops,
                             Patterns patterns,
                             function_ref<LogicalResult()> call) {
  // MLIR's function for one operation calls its function for several, and the
  // inner call must not become a second step.
  if (!activeTracer || ops.empty() || watchOfDriver())
    return call();
  ConversionWatch watch(*activeTracer, ops.front(), patterns);
  const llvm::SaveAndRestore current(activeTracer->conversion, &watch);
  return activeTracer->runDriver(name, ops.front(), watch, StepOutcome::Failed,
                                 call);
}

/// The driver's own removals belong to folds, which the watch reports itself.
static void remove(Operation *op, ValueRange values,
                   function_ref<void()> call) {
  if (!activeTracer || !activeTracer->conversion || watchOfDriver())
    return call();
  activeTracer->conversion->reportRemoval(op, values);
  // One of the rewriter's functions may call another, and the removal is
  // reported only once.
  const llvm::SaveAndRestore<ConversionWatch *> once(activeTracer->conversion,
                                                     nullptr);
  call();
}

// NOLINTBEGIN(misc-use-internal-linkage): the linker needs to see these.
// clang-format off
WRAP(LogicalResult, PartialOne, "_ZN4mlir22applyPartialConversionEPNS_9OperationERKNS_16ConversionTargetERKNS_23FrozenRewritePatternSetENS_16ConversionConfigE",
     Operation *ops, Target target, Patterns patterns, ConversionConfig config) {
  return convert("partial conversion", ops, patterns,
                 [&] { return realPartialOne(ops, target, patterns, config); });
}

WRAP(LogicalResult, PartialMany, "_ZN4mlir22applyPartialConversionEN4llvm8ArrayRefIPNS_9OperationEEERKNS_16ConversionTargetERKNS_23FrozenRewritePatternSetENS_16ConversionConfigE",
     ArrayRef<Operation *> ops, Target target, Patterns patterns, ConversionConfig config) {
  return convert("partial conversion", ops, patterns,
                 [&] { return realPartialMany(ops, target, patterns, config); });
}

WRAP(LogicalResult, FullOne, "_ZN4mlir19applyFullConversionEPNS_9OperationERKNS_16ConversionTargetERKNS_23FrozenRewritePatternSetENS_16ConversionConfigE",
     Operation *ops, Target target, Patterns patterns, ConversionConfig config) {
  return convert("full conversion", ops, patterns,
                 [&] { return realFullOne(ops, target, patterns, config); });
}

WRAP(LogicalResult, FullMany, "_ZN4mlir19applyFullConversionEN4llvm8ArrayRefIPNS_9OperationEEERKNS_16ConversionTargetERKNS_23FrozenRewritePatternSetENS_16ConversionConfigE",
     ArrayRef<Operation *> ops, Target target, Patterns patterns, ConversionConfig config) {
  return convert("full conversion", ops, patterns,
                 [&] { return realFullMany(ops, target, patterns, config); });
}

WRAP(LegalDetails, IsLegal, "_ZNK4mlir16ConversionTarget7isLegalEPNS_9OperationE",
     const ConversionTarget *target, Operation *op) {
  ConversionWatch *watch = watchOfDriver();
  if (!watch)
    return realIsLegal(target, op);
  const llvm::SaveAndRestore<DriverWatch *> unwatched(activeWatch, nullptr);
  LegalDetails legality;
  watch->askTarget(op, [&] { return (legality = realIsLegal(target, op)).has_value(); });
  return legality;
}

WRAP(LogicalResult, TryFold, "_ZN4mlir9OpBuilder7tryFoldEPNS_9OperationERN4llvm15SmallVectorImplINS_5ValueEEEPNS4_IS2_EE",
     OpBuilder *builder, Operation *op, SmallVectorImpl<Value> &values,
     SmallVectorImpl<Operation *> *constants) {
  auto call = [&] { return succeeded(realTryFold(builder, op, values, constants)); };
  // A materialization may also fold what it builds. Only the driver asks for
  // the constants, which tells its folds apart.
  ConversionWatch *watch = constants ? watchOfDriver() : nullptr;
  if (!watch)
    return success(call());
  const llvm::SaveAndRestore<DriverWatch *> unwatched(activeWatch, nullptr);
  return success(watch->tryFold(*builder, op, call, values, *constants));
}

WRAP(void, ReplaceByValues, "_ZN4mlir25ConversionPatternRewriter9replaceOpEPNS_9OperationENS_10ValueRangeE",
     ConversionPatternRewriter *rewriter, Operation *op, ValueRange values) {
  remove(op, values, [&] { realReplaceByValues(rewriter, op, values); });
}

WRAP(void, ReplaceByOperation, "_ZN4mlir25ConversionPatternRewriter9replaceOpEPNS_9OperationES2_",
     ConversionPatternRewriter *rewriter, Operation *op, Operation *other) {
  remove(op, other ? ValueRange(other->getResults()) : ValueRange(),
         [&] { realReplaceByOperation(rewriter, op, other); });
}

WRAP(void, ReplaceByRanges, "_ZN4mlir25ConversionPatternRewriter21replaceOpWithMultipleEPNS_9OperationEON4llvm11SmallVectorINS4_INS_5ValueELj13EEELj1EEE",
     ConversionPatternRewriter *rewriter, Operation *op,
     SmallVector<SmallVector<Value>> &&ranges) {
  SmallVector<Value> values;
  for (const SmallVector<Value> &range : ranges)
    llvm::append_range(values, range);
  remove(op, values, [&] { realReplaceByRanges(rewriter, op, std::move(ranges)); });
}

WRAP(void, Erase, "_ZN4mlir25ConversionPatternRewriter7eraseOpEPNS_9OperationE",
     ConversionPatternRewriter *rewriter, Operation *op) {
  remove(op, {}, [&] { realErase(rewriter, op); });
}

// The driver calls this directly, and not through the rewriter, when it cannot
// convert the type of an operand.
WRAP(void, MatchFailure, "_ZN4mlir6detail29ConversionPatternRewriterImpl18notifyMatchFailureENS_8LocationEN4llvm12function_refIFvRNS_10DiagnosticEEEE",
     void *self, Location location, function_ref<void(Diagnostic &)> explain) {
  if (activeTracer)
    StepListener(activeTracer->observer).notifyMatchFailure(location, explain);
  realMatchFailure(self, location, explain);
}
// clang-format on
// NOLINTEND(misc-use-internal-linkage)
