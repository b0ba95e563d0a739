#pragma once

#include "hooks/passes/Conversions.h"
#include "hooks/passes/PassCalls.h"
#include "observe/Termination.h"
#include "passes/PipelineTrace.h"

namespace explorer {

/// While it lives, a Tracer makes a step of each driver that is started, and of
/// each operation that the transform interpreter applies.
class Tracer : public PassCallWatch {
public:
  Tracer(Observer &observer, Details &details);
  Tracer(const Tracer &) = delete;
  Tracer &operator=(const Tracer &) = delete;
  ~Tracer() override;

  /// Ends the open step, which holds others, and goes on in its parent.
  void leave(StepOutcome outcome);
  /// Returns `Applied` if anything has changed in the open step, and otherwise
  /// `Unchanged`.
  StepOutcome judgeSuccess();
  /// Whether a conversion has begun and not ended, as after a run that was
  /// abandoned in one.
  bool isConverting() const { return conversions > 0; }

  Observer &observer;
  Details &details;

private:
  // The following methods are in Drivers.cpp.
  mlir::LogicalResult runDriver(llvm::StringRef name, mlir::Operation *op,
                                DriverWatch &watch, Run run);
  mlir::LogicalResult runGreedily(mlir::Operation *op, bool isRegion,
                                  mlir::GreedyRewriteConfig &config,
                                  Run run) override;
  void runWalkDriver(mlir::Operation *root,
                     mlir::RewriterBase::Listener *&listener, Run run) override;
  mlir::LogicalResult
  runConversion(bool isFull, llvm::ArrayRef<mlir::Operation *> roots,
                const mlir::FrozenRewritePatternSet &patterns,
                const mlir::ConversionConfig &config, Run run) override;

  // The following methods are in Transforms.cpp.
  mlir::DiagnosedSilenceableFailure applyTransform(
      const mlir::transform::TransformState &state, mlir::Operation *transform,
      llvm::function_ref<mlir::DiagnosedSilenceableFailure()> apply) override;
  void handlesChecked(const mlir::transform::TransformState &state) override;
  void payloadReplaced(mlir::Operation *op, mlir::ValueRange values) override;
  void describeHandle(DetailKind kind, unsigned index, mlir::Value handle,
                      const mlir::transform::TransformState &state);

  /// A script may start a conversion of another module from inside one. These
  /// are the watches that were in place before this one.
  PassCallWatch *outer;
  ConversionCallWatch *outerConversion;
  int conversions = 0;
  /// There is one watch for each greedy driver that is running. They are kept
  /// off the stack, because they are still subscribed after the run has been
  /// abandoned.
  llvm::SmallVector<std::unique_ptr<TerminationWatch>> terminations;
};

} // namespace explorer
