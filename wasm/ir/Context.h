#pragma once

#include "mlir/IR/MLIRContext.h"

#include <memory>

namespace explorer {

/// An engine that has MLIR's passes sets this to register what they need: the
/// external models and extensions that only passes use.
inline void (*registerForPasses)(mlir::DialectRegistry &registry) = nullptr;

/// While the user has added dialects, this function gives them to each new
/// context.
inline void (*extendContext)(mlir::MLIRContext &context) = nullptr;

/// Makes a single-threaded context that knows the dialects of `dialects.json`,
/// loads them as `mlir-opt` would, and allows unregistered ones.
std::unique_ptr<mlir::MLIRContext> createContext();

} // namespace explorer
