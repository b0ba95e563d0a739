#include "walk/SelectorSyntax.h"

#include "ir/Capabilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace explorer;
using llvm::StringRef;
using llvm::Twine;

static constexpr int maxDepth = 64;
static constexpr size_t maxLength = 10'000;

StringRef explorer::nearestName(StringRef name,
                                llvm::ArrayRef<StringRef> candidates) {
  StringRef best;
  size_t bestDistance = (name.size() / 3) + 2;
  for (const StringRef candidate : candidates) {
    // The name is also compared without its dialect, which people leave out as
    // the printer does for `func.return`.
    const size_t distance = std::min(
        name.edit_distance_insensitive(candidate),
        name.edit_distance_insensitive(candidate.split('.').second) + 1);
    const size_t score = candidate.contains_insensitive(name)
                             ? std::min<size_t>(distance, 2)
                             : distance;
    if (score < bestDistance) {
      best = candidate;
      bestDistance = score;
    }
  }
  return best;
}

namespace {
/// Each `parse` function appends its term and returns false after a problem.
class SelectorParser {
public:
  explicit SelectorParser(StringRef text) : text(text), rest(text) {}

  ParsedSelector parse() && {
    if (text.size() > maxLength)
      fail("the selector is longer than the limit of " + Twine(maxLength) +
           " characters");
    else if (!atEnd() && parseOr() && !atEnd())
      fail("expected ',' (or) or '&' (and), found " + found());
    if (result.problem)
      result.terms.clear();
    return std::move(result);
  }

private:
  bool atEnd() {
    rest = rest.ltrim();
    return rest.empty();
  }
  bool take(StringRef token) { return !atEnd() && rest.consume_front(token); }
  int column() const { return static_cast<int>(text.size() - rest.size()) + 1; }
  int32_t lastTerm() const {
    return static_cast<int32_t>(result.terms.size()) - 1;
  }

  std::string found() const {
    if (rest.empty())
      return "the end";
    return ("'" + rest.take_front(llvm::getNumBytesForUTF8(rest.front())) + "'")
        .str();
  }
  bool fail(const Twine &message, int at = 0) {
    result.problem =
        Problem(ProblemKind::Selector, message, {1, at != 0 ? at : column()});
    return false;
  }
  bool add(Term term) {
    result.terms.push_back(std::move(term));
    return true;
  }

  bool parseList(TermKind kind, StringRef separator,
                 bool (SelectorParser::*parseItem)()) {
    Term list{.kind = kind};
    do {
      if (!(this->*parseItem)())
        return false;
      list.operands.push_back(lastTerm());
    } while (take(separator));
    return list.operands.size() == 1 || add(std::move(list));
  }
  bool parseOr() {
    return parseList(TermKind::Or, ",", &SelectorParser::parseAnd);
  }
  bool parseAnd() {
    return parseList(TermKind::And, "&", &SelectorParser::parseUnary);
  }

  bool parseUnary() {
    const llvm::SaveAndRestore nested(depth, depth + 1);
    if (depth > maxDepth)
      return fail("the selector nests deeper than the limit of " +
                  Twine(maxDepth) + " levels");
    if (take("!"))
      return parseUnary() &&
             add({.kind = TermKind::Not, .operands = {lastTerm()}});
    if (take("in:"))
      return parseUnary() &&
             add({.kind = TermKind::Inside, .operands = {lastTerm()}});
    if (!parsePrimary())
      return false;
    if (!take("#"))
      return true;
    Term nth{.kind = TermKind::Nth, .operands = {lastTerm()}};
    return parseNumber(nth.first, 1) && add(std::move(nth));
  }

  bool parsePrimary() {
    if (take("("))
      return parseOr() && (take(")") || fail("expected ')', found " + found()));
    Term term{.column = column()};
    if (take("@")) {
      term.kind = TermKind::Symbol;
      return parseWord(term.text, "a symbol's name") && add(std::move(term));
    }
    if (!parseWord(term.text, "a selector, such as arith.addi or arith.*"))
      return false;
    return (!take(":") || parseQualified(term)) && add(std::move(term));
  }

  bool parseQualified(Term &term) {
    const std::string keyword = std::exchange(term.text, "");
    if (keyword == "trait" || keyword == "interface")
      return parseCapability(term, keyword);
    if (keyword == "line")
      return parseLines(term);
    if (keyword == "dialect") {
      term.kind = TermKind::Dialect;
      return parseWord(term.text, "a dialect's name");
    }
    if (keyword == "attr") {
      term.kind = TermKind::Attribute;
      return parseWord(term.text, "an attribute's name") &&
             (!take("=") || parseWord(term.value.emplace(), "a value"));
    }
    if (keyword == "block" || keyword == "region") {
      term.kind = keyword == "block" ? TermKind::Block : TermKind::Region;
      return parseNumber(term.first, 0);
    }
    return fail("'" + keyword +
                    ":' is not a selector; there are dialect:, trait:, "
                    "interface:, attr:, in:, line:, block: and region:",
                term.column);
  }

  bool parseLines(Term &term) {
    if (!parseNumber(term.first, 1))
      return false;
    term.last = term.first;
    term.kind = take(":") ? TermKind::Position : TermKind::Line;
    if (term.kind == TermKind::Position)
      return parseNumber(term.last, 1);
    return !take("-") || parseNumber(term.last, term.first);
  }

  bool parseCapability(Term &term, StringRef keyword) {
    term.kind = TermKind::Capability;
    if (!parseWord(term.text, "the name of a trait or an interface"))
      return false;
    std::vector<StringRef> names;
    for (auto [row, capability] : llvm::enumerate(getCapabilities())) {
      if (capability.isInterface != (keyword == "interface"))
        continue;
      term.first = static_cast<int>(row);
      if (capability.name == term.text)
        return true;
      names.push_back(capability.name);
    }
    const StringRef nearest = nearestName(term.text, names);
    const std::string advice = nearest.empty()
                                   ? "there are " + llvm::join(names, ", ")
                                   : ("did you mean " + nearest + "?").str();
    return fail("no " + keyword + " named '" + term.text +
                    "' can be selected; " + advice,
                term.column);
  }

  bool parseNumber(int &number, int least) {
    const bool isNumber = !atEnd() && llvm::isDigit(rest.front());
    const int start = column();
    return (isNumber && !rest.consumeInteger(10, number) && number >= least) ||
           fail("expected a whole number of at least " + Twine(least), start);
  }

  bool parseWord(std::string &word, StringRef expected) {
    if (take("\""))
      return parseQuoted(word);
    word = rest.take_while([](char character) {
      return llvm::isAlnum(character) ||
             StringRef("_.$*-+").contains(character);
    });
    rest = rest.drop_front(word.size());
    return !word.empty() || fail("expected " + expected + ", found " + found());
  }

  bool parseQuoted(std::string &word) {
    const int start = column() - 1;
    for (; !rest.consume_front("\""); rest = rest.drop_front()) {
      rest.consume_front("\\");
      if (rest.empty())
        return fail("this quote is never closed", start);
      word += rest.front();
    }
    return true;
  }

  StringRef text;
  StringRef rest;
  int depth = 0;
  ParsedSelector result;
};
} // namespace

ParsedSelector explorer::parseSelector(StringRef text) {
  return SelectorParser(text).parse();
}
