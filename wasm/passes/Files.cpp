#include "passes/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace explorer;

/// What a pass writes here is removed too, so no run sees another's files.
static constexpr StringLiteral folder = "/files";

/// A file that cannot be made is one that MLIR then reports as missing.
ScopedFiles::ScopedFiles(ArrayRef<NamedFile> files) {
  if (sys::fs::create_directory(folder) || sys::fs::set_current_path(folder))
    return;
  for (const auto &[name, source] : files) {
    if (sys::path::is_absolute(name) || StringRef(name).contains(".."))
      continue;
    const std::string path = (folder + "/" + name).str();
    std::error_code error =
        sys::fs::create_directories(sys::path::parent_path(path));
    raw_fd_ostream stream(path, error);
    if (!error)
      stream << source;
  }
}

ScopedFiles::~ScopedFiles() {
  if (!sys::fs::set_current_path("/"))
    std::ignore = sys::fs::remove_directories(folder);
}
