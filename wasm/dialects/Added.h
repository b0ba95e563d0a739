#pragma once

#include "ir/Problem.h"
#include "mlir/IR/DialectRegistry.h"

namespace explorer {

/// A file of ODS if its name ends in `.td`, or else of IRDL. Without a source,
/// it is the name of a linked dialect.
struct DialectSource {
  std::string name;
  std::optional<std::string> source;
};

/// Every context that is made from now on has these dialects, and no others
/// that were added before. If there is an error, it has none of them. Notes say
/// what is not in effect.
std::vector<Problem> useDialects(const std::vector<DialectSource> &sources);

/// For a context that MLIR makes by itself, which also has to load the IRDL.
void registerAddedDialects(mlir::DialectRegistry &registry);
/// Empty if no IRDL was added.
const std::string &getAddedIrdlFile();

} // namespace explorer
