#include "passes/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace explorer;

/// The files are kept in this folder. Whatever a pass writes here is removed
/// with them, so no run sees the files of another.
static constexpr StringLiteral folder = "/files";

/// Errors are ignored here, because MLIR reports a file that could not be made
/// as missing.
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
