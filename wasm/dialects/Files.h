#pragma once

// The `.td` files that TableGen and PDLL can include. They are in Emscripten's
// file system, which lives in memory.

#include <string>
#include <vector>

namespace explorer {

/// Adds one of MLIR's own files.
void addIncludeFile(const std::string &path, const std::string &text);
/// Whether MLIR's own files are found.
void showIncludeFiles(bool areShown);

/// Adds a file of the user's, and returns where it is.
std::string addUsersFile(const std::string &path, const std::string &text);
void removeUsersFiles();

std::vector<std::string> getIncludeFolders();

} // namespace explorer
