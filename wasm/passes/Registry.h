#pragma once

#include "mlir/IR/DialectRegistry.h"

namespace explorer {

/// Adds the dialects, external models and extensions that `mlir-opt` has.
void registerAsMlirOpt(mlir::DialectRegistry &registry);

/// Registers MLIR's passes, and has every new context ready for them. Call it
/// once, after all static constructors have run.
void installPasses();

/// Makes `DriverKind::Conversion` work. `installPasses` calls this.
void installConversionDriver();

} // namespace explorer
