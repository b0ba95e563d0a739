#pragma once

#include "ir/Problem.h"
#include "mlir/Pass/PassManager.h"

namespace explorer {

/// Whether `pass` is the pass manager's own, which runs nested pipelines.
bool isAdaptor(const mlir::Pass &pass);

/// The textual form of `pass`, with its options.
std::string spell(mlir::Pass &pass);

/// The textual form of each pipeline that `adaptor` runs.
llvm::SmallVector<std::string> listNests(mlir::Pass &adaptor);

/// Has `manager` add a warning to `warnings`, as it is destroyed, for each
/// nested pipeline that found no operation to run on. MLIR says nothing of it.
void watchIdleNests(mlir::PassManager &manager, std::vector<Problem> &warnings);

} // namespace explorer
