#pragma once

namespace explorer {

/// Registers the passes of `mlir-opt` and of the linked dialects. Call it once,
/// before a pipeline is parsed.
void installPasses();

} // namespace explorer
