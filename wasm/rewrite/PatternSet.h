#pragma once

#include "mlir/Rewrite/FrozenRewritePatternSet.h"
#include "observe/Observer.h"
#include "rewrite/Host.h"

namespace explorer {

/// Makes MLIR's frozen patterns from `sources`, and lists each pattern in the
/// Observer's catalogue, those that are switched off too.
Objection buildPatterns(const PatternSources &sources, Observer &observer,
                        PatternHost &host,
                        mlir::FrozenRewritePatternSet &frozen);

} // namespace explorer
