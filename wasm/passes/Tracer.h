#pragma once

#include "observe/Interposition.h"
#include "observe/Termination.h"
#include "passes/PipelineTrace.h"

namespace explorer {

class ConversionWatch;

/// What the wrappers of MLIR's drivers and of its transform interpreter share.
struct Tracer {
  Observer &observer;
  Details &details;
  /// The innermost conversion that is running, or null.
  ConversionWatch *conversion = nullptr;
  /// One for each greedy driver that is running. They are kept off the stack,
  /// because they are still subscribed after the run has been abandoned.
  llvm::SmallVector<std::unique_ptr<TerminationWatch>> terminations = {};

  /// Makes a step of a call of a driver. If `call` fails, the step gets
  /// `ifFailed` as its outcome.
  mlir::LogicalResult runDriver(llvm::StringRef name, mlir::Operation *op,
                                DriverWatch &watch, StepOutcome ifFailed,
                                llvm::function_ref<mlir::LogicalResult()> call);
  /// Ends the open step, which holds others, and goes on in its parent.
  void leave(StepOutcome outcome);
  /// `Applied` or `Unchanged`, by what has happened in the open step.
  StepOutcome judgeSuccess();
};

/// The Tracer of the pipeline that is being traced. Without one, the wrappers
/// only make the real call.
inline Tracer *activeTracer = nullptr;

} // namespace explorer
