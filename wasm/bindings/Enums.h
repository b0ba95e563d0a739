#pragma once

#include "bindings/Conversions.h"
#include "library/Session.h"
#include "walk/SelectorSyntax.h"

// This file lists each enumeration that crosses to JavaScript, with the names
// of its members in order.
// clang-format off
#define FOR_EACH_ENUM(X) \
  X(Severity, "error", "warning", "note") \
  X(ProblemKind, "parse", "verify", "limit", "selector", "hazard", "misuse", \
    "pattern", "check", "convergence", "advice", "halt", "pass") \
  X(Listings, "custom", "generic", "none") \
  X(NodeKind, "op", "region", "block", "value") \
  X(Unit, "op", "block", "region") \
  X(mlir::WalkOrder, "pre", "post") \
  X(Iteration, "forward", "reverse", "forward-dominance", \
    "reverse-dominance") \
  X(TermKind, "or", "and", "not", "inside", "nth", "name", "dialect", \
    "capability", "attribute", "symbol", "line", "position", "block", \
    "region") \
  X(VisitResult, "advance", "skip", "interrupt", "stopped") \
  X(Fate, "visited", "hidden", "pruned", "erased", "unreachable", \
    "after-interrupt", "outside-root", "other-unit", "missed") \
  X(DriverKind, "greedy", "walk", "conversion") \
  X(PatternForm, "rewrite", "conversion", "signature", "call", "return", \
    "branch", "control-flow") \
  X(Legality, "legal", "illegal", "dynamic", "recursive") \
  X(mlir::GreedyRewriteStrictness, "any", "existing-and-new", "existing") \
  X(mlir::GreedySimplifyRegionLevel, "disabled", "normal", "aggressive") \
  X(StepKind, "pattern", "fold", "dead-code", "constant", \
    "unreachable-blocks", "region-simplification", "pipeline", "pass", \
    "driver", "legalization", "transform") \
  X(StepOutcome, "applied", "failed", "stopped", "unchanged", "rolled-back") \
  X(ChangeKind, "inserted", "moved", "replaced", "modified", "erased", \
    "block-inserted", "block-erased", "unreported") \
  X(Ending, "converged", "walked", "out-of-iterations", "cycle", \
    "endless-fold", "growth", "too-long", "stopped", "converted", \
    "not-legalized") \
  X(PatternOrigin, "canonicalization", "pdl", "host", "pass") \
  X(AttributeKind, "unit", "bool", "integer", "float", "string", "symbol", \
    "type", "array", "dictionary", "other") \
  X(Relation, "parent", "children", "next", "previous", "operands", \
    "values", "successors", "predecessors") \
  X(Verdict, "success", "failure", "abort") \
  X(mlir::PDLValue::Kind, "attribute", "operation", "type", "type-range", \
    "value", "value-range") \
  X(NoticeKind, "change", "pattern-begin", "pattern-end", "match-failure")
// clang-format on

namespace explorer::bindings {

#define SPELL(Enum, ...)                                                       \
  template <>                                                                  \
  inline constexpr std::array spellings<Enum> = {__VA_ARGS__};
FOR_EACH_ENUM(SPELL)
#undef SPELL

} // namespace explorer::bindings
