#pragma once

#include "dialects/Declaration.h"
#include "mlir/IR/OperationSupport.h"

namespace explorer {

/// Registers `name` as what `declared` says, which has to outlive the context.
void registerOperation(mlir::Dialect &dialect, llvm::StringRef name,
                       const DeclaredOperation &declared);

/// The parser of every custom form of a declared dialect.
mlir::ParseResult refuseCustomSyntax(mlir::OpAsmParser &parser,
                                     mlir::OperationState &state);

/// The declaration of an operation that `registerOperation` has registered.
const DeclaredOperation &declarationOf(mlir::Operation *op);

/// Adds the interfaces that `declared` asks for.
void addInterfaces(mlir::detail::InterfaceMap &interfaces,
                   const DeclaredOperation &declared);

} // namespace explorer
