#pragma once

#include "mlir/IR/PatternMatch.h"

namespace explorer {

/// How to say that one predicate of a `pdl_interp` matcher has failed.
struct CheckWording {
  /// The values of the matcher that the sentence is made from.
  llvm::SmallVector<mlir::Value, 2> evidence;
  /// Is given what `evidence` held when the check failed.
  std::function<std::string(llvm::ArrayRef<mlir::PDLValue>)> explain;
};

/// The wording for `op`, if it is a check. Its last successor is where the
/// matcher goes on failure.
std::optional<CheckWording> wordCheck(mlir::Operation *op);

/// The operation of `pattern` that asks for `check`, or the nearest that is
/// known. The lowering keeps no locations, so this retraces its way from the
/// root.
mlir::Operation *findWritten(mlir::Operation *check, mlir::Operation *pattern);

} // namespace explorer
