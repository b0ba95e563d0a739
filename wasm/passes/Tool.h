#pragma once

#include "hooks/passes/Streams.h"
#include "ir/Problem.h"
#include "passes/Files.h"

namespace explorer {

struct ToolRequest {
  /// Diagnostics call the input by this name.
  std::string name;
  /// These are the flags of `mlir-opt`, as CommandLine takes them.
  std::vector<std::string> flags;
  std::vector<NamedFile> files;
};

struct ToolResult : Streams {
  /// When this is false, `err` says why, and nothing was run.
  bool areFlagsValid = true;
  bool succeeded = false;
  /// These are the warnings that the engine adds to MLIR's own output.
  std::vector<Problem> problems;
};

/// Runs the main function of `mlir-opt` on a text or bytecode, and traces
/// nothing.
ToolResult runTool(std::string text, const ToolRequest &request);

} // namespace explorer
