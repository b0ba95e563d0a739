#pragma once

#include "ir/Problem.h"
#include "mlir/IR/Diagnostics.h"

namespace explorer {

class SourceText;

/// Where in `source` a location points, if it does.
Place placeInSource(mlir::Location location, const SourceText &source);

/// Gathers MLIR's diagnostics as Problems for as long as it lives.
class DiagnosticCollector : mlir::ScopedDiagnosticHandler {
public:
  DiagnosticCollector(mlir::MLIRContext *context, const SourceText &source,
                      ProblemKind kind);

  std::vector<Problem> take() { return std::move(problems); }
  Problem toProblem(const mlir::Diagnostic &diagnostic, ProblemKind kind) const;

  /// A stand-in for the location of `op`, under which diagnostics are reported
  /// at `place`. It is good until this collector dies.
  mlir::Location pin(mlir::Operation *op, Place place);

private:
  Note convert(const mlir::Diagnostic &diagnostic) const;

  const SourceText &source;
  std::vector<Problem> problems;
  std::vector<Place> pinned;
};

} // namespace explorer
