#include "passes/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace explorer;

/// Whatever a pass writes in the files' folder is removed with them, so no run
/// sees the files of another. Errors are ignored here, because MLIR reports a
/// file that could not be made as missing.
ScopedFiles::ScopedFiles(ArrayRef<NamedFile> files) {
  sys::path::system_temp_directory(/*erasedOnReboot=*/true, folder);
  sys::path::append(folder, "files-" + Twine(sys::Process::getProcessId()));
  if (sys::fs::current_path(previous) || sys::fs::create_directory(folder) ||
      sys::fs::set_current_path(folder))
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
  if (!sys::fs::set_current_path(previous))
    std::ignore = sys::fs::remove_directories(folder);
}
