#pragma once

#include "ir/Problem.h"
#include "passes/Streams.h"

namespace explorer {

struct ToolResult : Streams {
  /// When this is false, `err` says why, and nothing was run.
  bool areFlagsValid = true;
  bool succeeded = false;
  /// What the engine has to add to MLIR's own words.
  std::vector<Problem> problems;
};

/// Runs the main function of `mlir-opt` on `text`, as a file called `name`, and
/// traces nothing.
ToolResult runTool(std::string text, const std::string &name,
                   const std::vector<std::string> &flags);

} // namespace explorer
