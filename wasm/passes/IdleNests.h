#pragma once

#include "ir/Problem.h"
#include "mlir/Pass/PassManager.h"

namespace explorer {

/// Whether `pass` is the adaptor, which the pass manager adds to run nested
/// pipelines.
bool isAdaptor(const mlir::Pass &pass);

/// Returns the textual form of `pass`, with its options.
std::string spell(mlir::Pass &pass);

/// Returns the textual form of each pipeline that `adaptor` runs.
llvm::SmallVector<std::string> listNests(mlir::Pass &adaptor);

/// Watches `manager` for nested pipelines that find no operation to run on, of
/// which MLIR says nothing. When the manager is destroyed, each of them adds a
/// warning to `warnings`.
void watchIdleNests(mlir::PassManager &manager, std::vector<Problem> &warnings);

} // namespace explorer
