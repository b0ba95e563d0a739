#pragma once

#include "mlir/Transforms/DialectConversion.h"
#include "observe/StepListener.h"
#include "passes/Tracer.h"

namespace explorer {

/// A ConversionWatch turns the calls of the conversion driver into steps.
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
  /// Makes a step of a fold. Once `call` has succeeded, the last two parameters
  /// hold the fold's results and the constants that it made.
  bool tryFold(mlir::OpBuilder &builder, mlir::Operation *op, Call call,
               llvm::SmallVectorImpl<mlir::Value> &values,
               llvm::SmallVectorImpl<mlir::Operation *> &constants);
  /// Reports that `op` is replaced by `values`, or erased if there are none.
  /// The conversion's rewriter tells its listener of neither.
  void reportRemoval(mlir::Operation *op, mlir::ValueRange values);

private:
  bool matchAndRewrite(mlir::Operation *op, mlir::PatternRewriter &rewriter,
                       PatternCallbacks callbacks, Match match) override;
  bool listen(mlir::OpBuilder &builder, Call call);
  void endLegalization(StepOutcome outcome);
  void acceptFold();
  std::string explainFailure(mlir::OperationName name, int tried) const;

  /// A Frame holds the state of one open legalization.
  struct Frame {
    mlir::Operation *op;
    /// Whether the driver is asking the target again, as it does after a fold
    /// in place.
    bool isAskedAgain = false;
    /// If the operation is still illegal, the driver tries the patterns once
    /// more for each fold in place. This counts the rounds that are left.
    int roundsLeft = 0;
    /// These hold the results of a fold, and how many of its constants are not
    /// yet legal.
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
