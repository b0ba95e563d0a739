#pragma once

#include "mlir/IR/PatternMatch.h"

namespace explorer {

/// A RewriterWatch hears of a rewriter's removals before they are made. A
/// listener hears of them only after MLIR has asserted that they are sound.
class RewriterWatch {
public:
  virtual ~RewriterWatch() = default;
  virtual void willErase(const mlir::RewriterBase &rewriter,
                         mlir::Operation *op) = 0;
  virtual void willReplace(const mlir::RewriterBase &rewriter,
                           mlir::Operation *op, mlir::ValueRange values) = 0;
};

inline RewriterWatch *rewriterWatch = nullptr;

} // namespace explorer
