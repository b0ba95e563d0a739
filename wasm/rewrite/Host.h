#pragma once

#include "observe/Step.h"

namespace explorer {

/// A pattern written in the host's language.
struct HostPattern {
  std::string name;
  std::string file;
  /// Empty for any operation.
  std::string root;
  int benefit = 1;
};

/// A file of PDLL or of the PDL dialect, with the native functions that the
/// host provides for it.
struct PdlFile {
  std::string name;
  std::string source;
  bool isPdll = true;
  std::vector<std::string> constraints;
  std::vector<std::string> rewrites;
};

/// Everything from which a pattern set is made.
struct PatternSources {
  bool canonicalize = false;
  std::vector<HostPattern> hosted;
  std::vector<PdlFile> files;
  /// Names of patterns to leave out.
  std::vector<std::string> disabled;
};

/// A call of a native PDL function.
struct NativeCall {
  llvm::StringRef name;
  /// A row of `PatternSources::files`.
  int file;
  bool isConstraint;
  llvm::ArrayRef<mlir::PDLValue> arguments;
  /// What the function has to give, if it succeeds.
  llvm::ArrayRef<mlir::PDLValue::Kind> resultKinds;
  mlir::PDLResultList &results;
};

/// The code outside C++ that patterns call, and that hears what a run does.
class PatternHost : public Subscriber {
public:
  /// `pattern` is a row of `PatternSources::hosted`.
  virtual mlir::LogicalResult
  matchAndRewrite(int pattern, mlir::Operation *op,
                  mlir::PatternRewriter &rewriter) = 0;
  virtual mlir::LogicalResult callNative(const NativeCall &call,
                                         mlir::PatternRewriter &rewriter) = 0;
};

} // namespace explorer
