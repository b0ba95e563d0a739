#pragma once

#include "observe/Interposition.h"
#include "observe/Termination.h"
#include "passes/PipelineTrace.h"

namespace explorer {

class ConversionWatch;

/// A Tracer holds the state that the wrappers of MLIR's drivers and of its
/// transform interpreter share.
struct Tracer {
  Observer &observer;
  Details &details;
  /// This is the innermost conversion that is running, or null.
  ConversionWatch *conversion = nullptr;
  /// There is one watch for each greedy driver that is running. They are kept
  /// off the stack, because they are still subscribed after the run has been
  /// abandoned.
  llvm::SmallVector<std::unique_ptr<TerminationWatch>> terminations = {};

  /// Makes a step of a call of a driver. If `call` fails, the step gets
  /// `ifFailed` as its outcome.
  mlir::LogicalResult runDriver(llvm::StringRef name, mlir::Operation *op,
                                DriverWatch &watch, StepOutcome ifFailed,
                                llvm::function_ref<mlir::LogicalResult()> call);
  /// Ends the open step, which holds others, and goes on in its parent.
  void leave(StepOutcome outcome);
  /// Returns `Applied` if anything has changed in the open step, and otherwise
  /// `Unchanged`.
  StepOutcome judgeSuccess();
};

/// This is the Tracer of the pipeline that is being traced. Without one, the
/// wrappers only make the real call.
inline Tracer *activeTracer = nullptr;

} // namespace explorer
