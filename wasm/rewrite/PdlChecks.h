#pragma once

#include "mlir/IR/PatternMatch.h"

namespace explorer {

/// This says how to word the failure of one predicate of a `pdl_interp`
/// matcher.
struct CheckWording {
  /// The sentence is made from these values of the matcher.
  llvm::SmallVector<mlir::Value, 2> evidence;
  /// This function makes the sentence from what `evidence` held when the check
  /// failed.
  std::function<std::string(llvm::ArrayRef<mlir::PDLValue>)> explain;
};

/// Returns the wording for `op`, if it is a check. The matcher goes to a
/// check's last successor when the check fails.
std::optional<CheckWording> wordCheck(mlir::Operation *op);

/// Returns the operation of `pattern` that asks for `check`, or the nearest one
/// that is known. The lowering to a matcher keeps no locations, so this
/// retraces its way from the root.
mlir::Operation *findWritten(mlir::Operation *check, mlir::Operation *pattern);

} // namespace explorer
