#include "ir/Limits.h"

#include "ir/SourceText.h"
#include "llvm/ADT/StringExtras.h"

#include <array>

using namespace explorer;

Problem explorer::tooManyOperations(Place place) {
  return {ProblemKind::Limit,
          "the IR has more than the limit of " + llvm::Twine(maxOperations) +
              " operations",
          place};
}

namespace {
/// Relies on the terminating NUL of the text for its look-ahead.
class Scanner {
public:
  explicit Scanner(const SourceText &source)
      : source(source), cursor(source.getText().begin()),
        end(source.getText().end()) {}

  Objection scan() {
    for (; cursor < end; ++cursor) {
      step();
      if (deepest > maxNesting)
        return Problem(ProblemKind::Limit,
                       "the IR nests deeper than the limit of " +
                           llvm::Twine(maxNesting) + " levels",
                       here());
      if (std::max(genericOperations, definingLines) > maxOperations)
        return tooManyOperations(here());
    }
    return std::nullopt;
  }

  int getDeepest() const { return deepest; }

private:
  enum Bracket : uint8_t { Brace, Parenthesis, Square, Angle };

  Place here() const {
    return source.placeOf(llvm::SMLoc::getFromPointer(cursor));
  }
  void open(Bracket kind) { deepest = std::max(deepest, ++depths[kind]); }
  void close(Bracket kind) { depths[kind] = std::max(depths[kind] - 1, 0); }

  void skipString() {
    for (++cursor; cursor < end && *cursor != '"' && *cursor != '\n'; ++cursor)
      if (*cursor == '\\' && cursor + 1 < end)
        ++cursor;
    if (cursor < end && cursor[1] == '(' &&
        (cursor[2] == ')' || cursor[2] == '%'))
      ++genericOperations;
  }

  void noteLineStart() {
    const llvm::StringRef rest =
        llvm::StringRef(cursor + 1, end - cursor - 1).ltrim(' ');
    if (!rest.starts_with("%"))
      return;
    llvm::StringRef after = rest.drop_until(llvm::isSpace);
    if (after.consume_front(" = ") && !after.empty() && llvm::isAlpha(after[0]))
      ++definingLines;
  }

  void step() {
    switch (*cursor) {
    case '"':
      return skipString();
    case '\n':
      return noteLineStart();
    case '/':
      if (cursor[1] == '/')
        cursor = std::find(cursor, end, '\n') - 1;
      return;
    case '-':
      if (cursor[1] == '>')
        ++cursor;
      return;
    case '{':
      return open(Brace);
    case '}':
      return close(Brace);
    case '(':
      return open(Parenthesis);
    case ')':
      return close(Parenthesis);
    case '[':
      return open(Square);
    case ']':
      return close(Square);
    case '<':
      if (cursor[1] != '=')
        open(Angle);
      return;
    case '>':
      return close(Angle);
    default:
      return;
    }
  }

  const SourceText &source;
  const char *cursor;
  const char *end;
  std::array<int, 4> depths{};
  int deepest = 0;
  // Two lower bounds on the number of operations.
  int genericOperations = 0;
  int definingLines = 0;
};
} // namespace

Objection explorer::checkLimits(const SourceText &source, int *nesting) {
  Scanner scanner(source);
  Objection refusal = scanner.scan();
  if (nesting)
    *nesting = scanner.getDeepest();
  return refusal;
}
