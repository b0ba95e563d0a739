#pragma once

#include "mlir/IR/DialectRegistry.h"

namespace explorer {

/// A dialect that is compiled into the full engine. A static object of
/// this class, in the dialect's own folder, makes it known: see
/// docs/dialects.md.
struct LinkedDialect {
  LinkedDialect(llvm::StringRef name,
                void (*registerDialect)(mlir::DialectRegistry &),
                void (*registerPasses)())
      : name(name), registerDialect(registerDialect),
        registerPasses(registerPasses), next(std::exchange(first, this)) {}

  static inline const LinkedDialect *first = nullptr;

  llvm::StringRef name;
  /// The engine calls this for each context of a Scenario that names the
  /// dialect.
  void (*registerDialect)(mlir::DialectRegistry &);
  /// The engine calls this once, when it starts.
  void (*registerPasses)();
  const LinkedDialect *next;
};

} // namespace explorer
