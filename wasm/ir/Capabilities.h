#pragma once

#include "mlir/IR/Operation.h"

namespace explorer {

/// A trait or an interface. MLIR cannot list those of an operation, or find one
/// by name, so the ones that people select by are tabled here.
struct Capability {
  llvm::StringLiteral name;
  bool isInterface;
  /// The C++ export needs the header that declares the capability, and its test
  /// as source code about `op`.
  llvm::StringLiteral header;
  llvm::StringLiteral condition;
  bool (*test)(mlir::Operation *op);
};

llvm::ArrayRef<Capability> getCapabilities();

} // namespace explorer
