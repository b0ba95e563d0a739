#pragma once

#include "mlir/IR/DialectRegistry.h"

/// All that mlir-opt registers, except for MLIR's test dialects.
mlir::DialectRegistry allDialects();
