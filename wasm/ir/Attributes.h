#pragma once

// Reading and changing an operation's attributes, inherent ones included.
//
// MLIR keeps an inherent attribute in a typed field. It stores null there for a
// value of another type, and the operation's own code then reads that null.

#include "ir/Problem.h"
#include "mlir/IR/Operation.h"

namespace explorer {

/// The inherent and the discardable attributes, sorted by name. For an
/// unregistered operation, the entries of its properties are the inherent ones.
mlir::NamedAttrList listAttributes(mlir::Operation *op);

/// Changes nothing if `op` cannot hold `value` under that name.
Objection setAttribute(mlir::Operation *op, llvm::StringRef name,
                       mlir::Attribute value);

/// An attribute that has a default value goes back to that.
void removeAttribute(mlir::Operation *op, llvm::StringRef name);

/// Objects if `op` was given `value` under that name and did not keep it.
Objection checkKept(mlir::Operation *op, llvm::StringRef name,
                    mlir::Attribute value);

/// The inherent attributes that a new operation of this name starts with.
mlir::DictionaryAttr defaultAttributesOf(mlir::OperationName name);

} // namespace explorer
