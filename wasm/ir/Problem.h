#pragma once

#include "llvm/ADT/Twine.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace explorer {

/// A position in a text, from 1, with columns in UTF-16 units as editors count
/// them. Line 0 means that there is none.
struct Place {
  int line = 0;
  int column = 0;
};

struct Note {
  std::string message;
  Place place;
};

enum class Severity : uint8_t { Error, Warning, Note };

enum class ProblemKind : uint8_t {
  Parse,
  Verify,
  Limit,
  Selector,
  /// What would have been undefined behaviour in native MLIR.
  Hazard,
  /// A wrong call of the library, such as one on an erased operation.
  Misuse,
  /// A pattern that does not compile.
  Pattern,
  /// A pattern that broke the rules of the pattern API.
  Check,
  Convergence,
  Advice,
  /// The run stopped at a checkpoint, as the host had asked it to.
  Halt,
  /// What a pass or the pass manager has said.
  Pass,
};

/// Anything that the engine has to tell the user, MLIR's diagnostics included.
struct Problem {
  ProblemKind kind = ProblemKind::Misuse;
  std::string message;
  Place place;
  Severity severity = Severity::Error;
  /// The text that `place` is in: a rule or a pattern file, or empty for the
  /// IR.
  std::string source;
  std::vector<Note> notes;

  Problem() = default;
  Problem(ProblemKind kind, const llvm::Twine &message, Place place = {})
      : kind(kind), message(message.str()), place(place) {}

  Problem &&note(const llvm::Twine &text, Place where = {}) && {
    notes.push_back({text.str(), where});
    return std::move(*this);
  }
  Problem &&in(const llvm::Twine &text) && {
    source = text.str();
    return std::move(*this);
  }
  Problem &&as(Severity level) && {
    severity = level;
    return std::move(*this);
  }
};

/// The reason why something may not be done, if there is one.
using Objection = std::optional<Problem>;

} // namespace explorer
