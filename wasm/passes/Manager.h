#pragma once

// These functions do the work of the library's PassManager.

#include "ir/Document.h"

namespace explorer {

struct ParsedPipeline {
  /// This is the pipeline as MLIR prints it, with all options. It is empty if
  /// there is an `error`.
  std::string text;
  std::string error;
};

/// Parses a textual pipeline with its anchor, and adds `more` passes to it.
ParsedPipeline parsePipeline(const std::string &pipeline,
                             const std::string &more);

/// Runs a pipeline that parses on `root`, and returns the diagnostics. There is
/// an error among them if and only if it failed.
std::vector<Problem> runPipeline(Document &document, mlir::Operation *root,
                                 const std::string &pipeline, bool verifies);

} // namespace explorer
