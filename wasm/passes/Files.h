#pragma once

#include "llvm/ADT/ArrayRef.h"

#include <string>

namespace explorer {

/// A file that a flag or a pass's option names.
struct NamedFile {
  std::string name;
  std::string source;
};

/// Has MLIR find `files` by their names while this object lives. They are in a
/// file system that exists only in memory.
class ScopedFiles {
public:
  explicit ScopedFiles(llvm::ArrayRef<NamedFile> files);
  ScopedFiles(const ScopedFiles &) = delete;
  ScopedFiles &operator=(const ScopedFiles &) = delete;
  ~ScopedFiles();
};

} // namespace explorer
