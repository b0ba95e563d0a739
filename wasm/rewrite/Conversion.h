#pragma once

#include "rewrite/Host.h"

namespace explorer {

/// What only the conversion driver can do for the host's patterns.
class Conversion {
public:
  virtual ~Conversion() = default;

  /// Call before any pattern is added.
  virtual Objection prepare(const PatternSources &sources,
                            PatternHost &host) = 0;
  /// `index` is the pattern's row in `PatternSources::hosted`.
  virtual void addPattern(const HostPattern &pattern, int index,
                          mlir::RewritePatternSet &patterns) = 0;

  /// Objects if `node` is in an operation that has been replaced or erased.
  /// Such an operation stays in the IR until the conversion ends.
  virtual Objection checkNotGone(Node node, llvm::StringRef deed) const = 0;

  /// `rewriter` is the one that a running pattern was given.
  virtual mlir::Value remap(mlir::PatternRewriter &rewriter,
                            mlir::Value value) = 0;
  virtual bool convertRegionTypes(mlir::PatternRewriter &rewriter,
                                  mlir::Region *region, int converter) = 0;
};

} // namespace explorer
