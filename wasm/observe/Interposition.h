#pragma once

#include "mlir/IR/Action.h"
#include "mlir/Rewrite/PatternApplicator.h"

namespace explorer {

/// The callbacks that a driver gives to `PatternApplicator`. Each may be null.
struct PatternCallbacks {
  llvm::function_ref<bool(const mlir::Pattern &)> canApply;
  llvm::function_ref<void(const mlir::Pattern &)> onFailure;
  llvm::function_ref<mlir::LogicalResult(const mlir::Pattern &)> onSuccess;
};

/// Sees the calls that one of MLIR's drivers makes to the rest of MLIR.
///
/// A listener is told what changed, but not whether a fold, dead code removal
/// or region simplification changed it, and it cannot end a run. So the linker
/// routes these calls through here. Each function is given the real call, and
/// by default just makes it. The calls that MLIR makes within a real call are
/// not watched, because they are not the driver's.
class DriverWatch {
public:
  using Call = llvm::function_ref<bool()>;
  /// Tries the patterns. The driver's own callbacks have to be called from the
  /// ones that are given here, because some drivers do their work in them.
  using Match = llvm::function_ref<bool(PatternCallbacks)>;

  virtual ~DriverWatch() = default;
  virtual bool insertKnownConstant(mlir::Operation *op, Call call) {
    return call();
  }
  virtual bool eraseUnreachableBlocks(Call call) { return call(); }
  virtual bool isOpTriviallyDead(mlir::Operation *op, Call call) {
    return call();
  }
  virtual bool fold(mlir::Operation *op, Call call) { return call(); }
  virtual bool matchAndRewrite(mlir::Operation *op,
                               mlir::PatternRewriter &rewriter,
                               PatternCallbacks callbacks, Match match) {
    return match(callbacks);
  }
  virtual bool simplifyRegions(Call call) { return call(); }

  /// Gets the context's actions. Unlike a real call, `perform` is watched.
  virtual void handleAction(const mlir::tracing::Action &action,
                            llvm::function_ref<void()> perform) {
    perform();
  }
};

/// The watch of the driver whose own code is running, or null.
inline DriverWatch *activeWatch = nullptr;

} // namespace explorer
