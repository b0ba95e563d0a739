#pragma once

#include "dialects/Declaration.h"
#include "mlir/IR/DialectRegistry.h"

namespace explorer {

/// Makes MLIR know the operations of `declaration`, in generic form. The
/// dialect's other operations, its types and its attributes stay opaque.
void registerDeclared(mlir::DialectRegistry &registry, const std::string &name,
                      const DeclaredDialect &declaration);

} // namespace explorer
