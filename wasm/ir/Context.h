#pragma once

#include "mlir/IR/MLIRContext.h"

#include <memory>

namespace explorer {

/// A context that knows every upstream dialect and admits unregistered ones.
/// Each text needs its own: canonicalization depends on which dialects have
/// been loaded, and a context frees nothing.
std::unique_ptr<mlir::MLIRContext> createContext();

} // namespace explorer
