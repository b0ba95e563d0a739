#pragma once

// What a dialect's ODS says that needs no C++ to take effect.

#include "ir/Problem.h"
#include "llvm/ADT/StringSet.h"

#include <map>
#include <set>

namespace explorer {

struct DeclaredEffect {
  enum class Kind : uint8_t { Allocate, Free, Read, Write };
  enum class On : uint8_t { Nothing, Operand, Result };
  Kind kind;
  On on = On::Nothing;
  /// Which of the operands or results, as ODS counts them.
  unsigned group = 0;
  int stage = 0;
  bool isOnFullRegion = false;
};

struct DeclaredOperation {
  /// By the names of their C++ classes, interfaces too.
  llvm::StringSet<> traits;
  llvm::StringSet<> attributes;
  /// Absent when they are unknown. An empty list means that there are none.
  std::optional<std::vector<DeclaredEffect>> effects;
  /// For each operand or result of ODS, whether it stands for any number.
  std::vector<bool> variadicOperands, variadicResults;
};

struct DeclaredDialect {
  std::map<std::string, DeclaredOperation> operations;
  /// What takes C++, such as "folders", with the operations that have it.
  std::map<std::string, std::set<std::string>> notInEffect;
};

using Declarations = std::map<std::string, DeclaredDialect>;

/// Has MLIR's TableGen read the file at `path`, and adds each operation that it
/// defines for a dialect of which `isTaken` is false.
Objection readOds(const std::string &path,
                  const std::vector<std::string> &includeFolders,
                  llvm::function_ref<bool(llvm::StringRef)> isTaken,
                  Declarations &declarations);

/// Whether this trait or interface of ODS works without the dialect's C++.
bool takesEffect(llvm::StringRef trait);

} // namespace explorer
