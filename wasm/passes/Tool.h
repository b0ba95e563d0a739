#pragma once

#include "ir/Problem.h"
#include "passes/Files.h"
#include "passes/Streams.h"

namespace explorer {

struct ToolRequest {
  /// What diagnostics call the input.
  std::string name;
  /// The flags of `mlir-opt`, as CommandLine takes them.
  std::vector<std::string> flags;
  std::vector<NamedFile> files;
};

struct ToolResult : Streams {
  /// When this is false, `err` says why, and nothing was run.
  bool areFlagsValid = true;
  bool succeeded = false;
  /// What the engine has to add to MLIR's own words.
  std::vector<Problem> problems;
};

/// Runs the main function of `mlir-opt` on a text or bytecode, and traces
/// nothing.
ToolResult runTool(std::string text, const ToolRequest &request);

} // namespace explorer
