#pragma once

#include "mlir/Rewrite/FrozenRewritePatternSet.h"
#include "rewrite/Host.h"
#include "rewrite/RewriteTrace.h"

namespace explorer {

/// MLIR's frozen patterns, and a catalogue that says which is which.
class PatternSet {
public:
  /// MLIR gives PDL patterns no name, so `onPdlRewrite` is told the catalogue's
  /// row when one begins to rewrite.
  PatternSet(mlir::MLIRContext *context, PatternHost &host,
             std::function<void(int)> onPdlRewrite)
      : context(context), host(host), onPdlRewrite(std::move(onPdlRewrite)),
        patterns(context) {}

  Objection build(const PatternSources &sources);

  const mlir::FrozenRewritePatternSet &getFrozen() const { return frozen; }
  std::vector<PatternInfo> &getCatalogue() { return catalogue; }
  /// The catalogue's row, or -1 for a PDL pattern.
  int rowOf(const mlir::Pattern &pattern) const {
    auto row = rows.find(&pattern);
    return row == rows.end() ? -1 : row->second;
  }

private:
  /// Returns whether the pattern is switched on.
  bool list(PatternInfo info);
  void addNative(std::unique_ptr<mlir::RewritePattern> pattern,
                 PatternInfo info);
  Objection addFile(const PdlFile &file, int index);
  void addCanonicalization();

  mlir::MLIRContext *context;
  PatternHost &host;
  std::function<void(int)> onPdlRewrite;
  llvm::ArrayRef<std::string> disabled;
  mlir::RewritePatternSet patterns;
  mlir::FrozenRewritePatternSet frozen;
  std::vector<PatternInfo> catalogue;
  llvm::DenseMap<const mlir::Pattern *, int> rows;
};

} // namespace explorer
