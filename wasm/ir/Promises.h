#pragma once

#include "mlir/IR/DialectRegistry.h"

namespace explorer {

/// Marks the dialects that `mlir-opt` can convert to LLVM, for an engine that
/// does not have the conversions.
///
/// With assertions, it is fatal to ask for an interface that a dialect promised
/// and nobody registered. The verifier of `dialect_to_llvm` in the transform
/// dialect asks whether this one is there, and only a pass would call it.
void declareConversionsToLlvm(mlir::DialectRegistry &registry);

} // namespace explorer
