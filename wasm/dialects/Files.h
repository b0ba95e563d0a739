#pragma once

// These functions manage the `.td` files that TableGen and PDLL can include.
// They are in Emscripten's file system, which lives in memory.

#include <string>
#include <vector>

namespace explorer {

/// Adds one of the `.td` files that MLIR itself provides.
void addIncludeFile(const std::string &path, const std::string &text);
/// Sets whether an `include` can find the files that MLIR provides.
void showIncludeFiles(bool areShown);

/// Adds a file of the user's, and returns where it is.
std::string addUsersFile(const std::string &path, const std::string &text);
void removeUsersFiles();

std::vector<std::string> getIncludeFolders();

} // namespace explorer
