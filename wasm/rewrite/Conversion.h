#pragma once

#include "rewrite/Host.h"

namespace explorer {

/// This interface offers the host's patterns what only the conversion driver
/// can do.
class Conversion {
public:
  virtual ~Conversion() = default;

  /// Sets up the target and the type converters. Call it before any pattern is
  /// added.
  virtual Objection prepare(const PatternSources &sources,
                            PatternHost &host) = 0;
  /// Adds a conversion pattern. `index` is its row in `PatternSources::hosted`.
  virtual void addPattern(const HostPattern &pattern, int index,
                          mlir::RewritePatternSet &patterns) = 0;

  /// Objects if `node` is in an operation that has been replaced or erased.
  /// Such an operation stays in the IR until the conversion ends.
  virtual Objection checkNotGone(Node node, llvm::StringRef deed) const = 0;

  /// Returns the converted form of a value. `rewriter` is the one that the
  /// running pattern was given.
  virtual mlir::Value remap(mlir::PatternRewriter &rewriter,
                            mlir::Value value) = 0;
  virtual bool convertRegionTypes(mlir::PatternRewriter &rewriter,
                                  mlir::Region *region, int converter) = 0;
};

} // namespace explorer
