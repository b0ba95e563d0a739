#include "dialects/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

static constexpr const char *mlirsFolder = "/include";
static constexpr const char *usersFolder = "/dialects";

static bool areIncludesShown = false;
static bool hasUsersFiles = false;

static std::string write(const char *folder, const std::string &path,
                         const std::string &text) {
  std::string file = folder + ("/" + path);
  std::error_code error =
      llvm::sys::fs::create_directories(llvm::sys::path::parent_path(file));
  llvm::raw_fd_ostream stream(file, error);
  if (!error)
    stream << text;
  return file;
}

void explorer::addIncludeFile(const std::string &path,
                              const std::string &text) {
  write(mlirsFolder, path, text);
}

void explorer::showIncludeFiles(bool areShown) { areIncludesShown = areShown; }

std::string explorer::addUsersFile(const std::string &path,
                                   const std::string &text) {
  hasUsersFiles = true;
  // A path such as `../a.td` must not lead out of the folder, because a file
  // outside it would outlive its Scenario.
  llvm::SmallString<64> inside("/" + path);
  llvm::sys::path::remove_dots(inside, /*remove_dot_dot=*/true);
  return write(usersFolder, inside.str().drop_front().str(), text);
}

void explorer::removeUsersFiles() {
  if (std::exchange(hasUsersFiles, false))
    hasUsersFiles =
        static_cast<bool>(llvm::sys::fs::remove_directories(usersFolder));
}

std::vector<std::string> explorer::getIncludeFolders() {
  std::vector<std::string> folders;
  if (hasUsersFiles)
    folders.emplace_back(usersFolder);
  if (areIncludesShown)
    folders.emplace_back(mlirsFolder);
  return folders;
}
