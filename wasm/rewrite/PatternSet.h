#pragma once

#include "mlir/Rewrite/FrozenRewritePatternSet.h"
#include "rewrite/Conversion.h"
#include "rewrite/MismatchFinder.h"

namespace explorer {

/// Makes MLIR's frozen patterns from `sources`, and lists each pattern in the
/// Observer's catalogue, those that are switched off too. `finder` and
/// `conversion` may be null.
Objection buildPatterns(const PatternSources &sources, Observer &observer,
                        PatternHost &host, MismatchFinder *finder,
                        Conversion *conversion,
                        mlir::FrozenRewritePatternSet &frozen);

} // namespace explorer
