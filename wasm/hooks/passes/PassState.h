#pragma once

#include "mlir/Pass/Pass.h"

namespace explorer {

/// MLIR lets only a pass's own class see whether its run has failed.
struct PassState : mlir::Pass {
  static bool hasFailed(mlir::Pass &pass) {
    return (pass.*&PassState::getPassState)().irAndPassFailed.getInt();
  }
};

} // namespace explorer
