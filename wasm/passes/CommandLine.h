#pragma once

#include "mlir/Tools/mlir-opt/MlirOptMain.h"

namespace explorer {

/// The flags of `mlir-opt`, parsed by MLIR's own options. Those are global, and
/// the printer reads them too, so they hold only while this object lives. What
/// is wrong with the flags is written to standard error.
class CommandLine {
public:
  /// `flags` has no input or output file, and nothing that ends the program,
  /// such as `--help`.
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

/// What `mlir-opt --help` prints, which lists each pass with its options.
std::string printHelp();

} // namespace explorer
