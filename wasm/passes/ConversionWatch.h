#pragma once

#include "mlir/Transforms/DialectConversion.h"
#include "observe/StepListener.h"
#include "passes/Tracer.h"

namespace explorer {

/// Turns the calls of the conversion driver into steps.
///
/// To legalize an operation, the driver asks the target, then tries a fold, and
/// then the patterns. It legalizes what a fold or a pattern has made before it
/// accepts that, so the steps nest, and it undoes them if that fails.
class ConversionWatch : public DriverWatch {
public:
  /// `first` is the first of the operations that the driver was given.
  ConversionWatch(Tracer &tracer, mlir::Operation *first,
                  const mlir::FrozenRewritePatternSet &patterns)
      : tracer(tracer), observer(tracer.observer), first(first),
        patterns(patterns) {}

  bool askTarget(mlir::Operation *op, Call call);
  /// Once `call` has succeeded, the last two hold what the fold gave and made.
  bool tryFold(mlir::OpBuilder &builder, mlir::Operation *op, Call call,
               llvm::SmallVectorImpl<mlir::Value> &values,
               llvm::SmallVectorImpl<mlir::Operation *> &constants);
  /// The conversion's rewriter tells its listener of neither replacements nor
  /// erasures. For an erasure, `values` is empty.
  void reportRemoval(mlir::Operation *op, mlir::ValueRange values);

private:
  bool matchAndRewrite(mlir::Operation *op, mlir::PatternRewriter &rewriter,
                       PatternCallbacks callbacks, Match match) override;
  bool listen(mlir::OpBuilder &builder, Call call);
  void endLegalization(StepOutcome outcome);
  void acceptFold();
  std::string explainFailure(mlir::OperationName name, int tried) const;

  /// A legalization that is open.
  struct Frame {
    mlir::Operation *op;
    /// After a fold in place, the driver asks the target again.
    bool isAskedAgain = false;
    /// If that fails, it tries the patterns once more for each such fold.
    int roundsLeft = 0;
    /// What a fold gave, and how many of its constants are not yet legal.
    llvm::SmallVector<mlir::Value, 2> values = {};
    size_t constantsLeft = 0;
  };

  Tracer &tracer;
  Observer &observer;
  mlir::Operation *first;
  const mlir::FrozenRewritePatternSet &patterns;
  /// The driver asks about every operation once, to list them, before it begins
  /// to legalize. So it has begun when it asks about `first` a second time.
  int timesAskedFirst = 0;
  bool isListening = false;
  llvm::SmallVector<Frame> frames;
};

} // namespace explorer
