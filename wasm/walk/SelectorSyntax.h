#pragma once

#include "ir/Problem.h"
#include "llvm/ADT/ArrayRef.h"

namespace explorer {

enum class TermKind : uint8_t {
  Or,
  And,
  Not,
  /// `in:X`
  Inside,
  /// `X#first`
  Nth,
  /// `text` is an operation's name, in which `*` stands for anything.
  Name,
  Dialect,
  /// `first` is a row of `getCapabilities()`.
  Capability,
  /// `attr:text`, or `attr:text=value`
  Attribute,
  /// `@text`
  Symbol,
  /// Lines `first` to `last`.
  Line,
  /// `line:first:last`, where `last` is the column.
  Position,
  Block,
  Region,
};

struct Term {
  TermKind kind = TermKind::Name;
  std::string text;
  std::optional<std::string> value;
  int first = 0;
  int last = 0;
  /// Earlier terms of the same selector.
  std::vector<int32_t> operands;
  int column = 0;
};

/// A selector's terms, operands first and the whole last; none if it is blank.
struct ParsedSelector {
  std::vector<Term> terms;
  Objection problem;
};

/// The grammar is in docs/selectors.md.
ParsedSelector parseSelector(llvm::StringRef text);

/// The candidate that `name` most likely meant, or an empty string.
llvm::StringRef nearestName(llvm::StringRef name,
                            llvm::ArrayRef<llvm::StringRef> candidates);

} // namespace explorer
