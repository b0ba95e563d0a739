#pragma once

#include "mlir/Rewrite/PatternApplicator.h"

namespace explorer {

/// Sees the calls that MLIR's drivers make to the rest of MLIR.
///
/// A listener is told what changed, but not whether a fold, dead code removal
/// or region simplification changed it, and it cannot end a run. So the linker
/// routes these six calls through here (`--wrap`, in CMakeLists.txt), and the
/// drivers stay unpatched. Each function is given the real call, and makes it
/// unless the run has been stopped. Calls made within one are not observed.
class DriverObserver {
public:
  using Call = llvm::function_ref<bool()>;
  using PatternCall = llvm::function_ref<bool(const mlir::Pattern &)>;
  /// Tries the patterns with the given rewriter, between two callbacks.
  using Match =
      llvm::function_ref<bool(mlir::PatternRewriter &, PatternCall canApply,
                              llvm::function_ref<void(bool)> done)>;

  virtual ~DriverObserver() = default;
  virtual bool insertKnownConstant(mlir::Operation *op, Call call) = 0;
  virtual bool eraseUnreachableBlocks(Call call) = 0;
  virtual bool isOpTriviallyDead(mlir::Operation *op, Call call) = 0;
  virtual bool fold(mlir::Operation *op, Call call) = 0;
  virtual bool matchAndRewrite(mlir::Operation *op,
                               mlir::PatternRewriter &rewriter,
                               Match match) = 0;
  virtual bool simplifyRegions(Call call) = 0;
};

/// Runs `work` under `observer`, or under none if it is null.
void observe(DriverObserver *observer, llvm::function_ref<void()> work);

} // namespace explorer
