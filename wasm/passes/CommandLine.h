#pragma once

#include "mlir/Tools/mlir-opt/MlirOptMain.h"

namespace explorer {

/// A CommandLine parses the flags of `mlir-opt` with MLIR's own options. Those
/// options are global, and the printer reads them too, so they are reset when
/// this object is destroyed. Whatever is wrong with the flags is written to
/// standard error.
class CommandLine {
public:
  /// `flags` must not name an input or output file, or hold a flag that ends
  /// the program, such as `--help`.
  explicit CommandLine(llvm::ArrayRef<std::string> flags);
  CommandLine(const CommandLine &) = delete;
  CommandLine &operator=(const CommandLine &) = delete;
  ~CommandLine();

  bool isValid() const { return valid; }
  mlir::MlirOptMainConfig &getConfig() { return config; }

private:
  bool valid;
  mlir::MlirOptMainConfig config;
};

/// Returns what `mlir-opt --help` prints, which lists each pass with its
/// options.
std::string printHelp();

} // namespace explorer
