#pragma once

#include "mlir/IR/Operation.h"

namespace explorer {

/// This says whether IR that differs only in its locations hashes the same.
enum class Locations : uint8_t { Ignored, Hashed };

/// Returns a hash that is equal for IR that prints the same, wherever in memory
/// its operations lie.
uint64_t hashStructure(mlir::Operation *root,
                       Locations locations = Locations::Ignored);

} // namespace explorer
