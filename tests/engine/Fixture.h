#pragma once

#include "library/Session.h"

#include <gtest/gtest.h>
#include <sanitizer/lsan_interface.h>

namespace explorer::test {

using Names = std::vector<std::string>;

inline constexpr const char *twoFunctions = R"(module {
  func.func @double() -> i32 {
    %n = arith.constant 21 : i32
    %sum = arith.addi %n, %n : i32
    return %sum : i32
  }
  func.func @nothing() {
    return
  }
})";

/// Unregistered operations without values, so that any of them may be erased.
inline constexpr const char *tree = R"("t.a"() ({
  "t.b"() ({
    "t.c"() : () -> ()
    "t.d"() : () -> ()
  }, {
    "t.e"() : () -> ()
  }) : () -> ()
  "t.f"() : () -> ()
}) : () -> ()
"t.g"() : () -> ())";

/// A driver that is abandoned never frees its worklist.
using LeaksExpected = __lsan::ScopedDisabler;

/// A Session that keeps the problems it reports.
struct Parsed {
  explicit Parsed(std::string text)
      : session(std::move(text), {}, [this](Problem problem) {
          problems.push_back(std::move(problem));
        }) {}

  Id find(const std::string &selector) { return session.findRoot(selector); }
  std::string name(Id id) { return session.spell(session.nameOf(id)); }
  std::string text() { return session.print(session.getRoot(), {}); }
  std::string lastMessage() const {
    return problems.empty() ? "" : problems.back().message;
  }

  WalkTrace walk(const Rules &rules, const std::string &root = "") {
    session.startRecording();
    session.walkWithRules(find(root), std::nullopt, rules, std::nullopt);
    return session.finishRecording();
  }

  Names visited(const Rules &rules, const std::string &root = "") {
    const Outline &outline = session.getOutline();
    Names names;
    for (const Id node : walk(rules, root).nodes)
      names.push_back(outline.strings[outline.names[node]]);
    return names;
  }

  RewriteTrace rewrite(const PatternSources &patterns,
                       const RewriteOptions &options = {},
                       const PatternCallback &onPattern = {}) {
    return session.rewrite({session.getRoot(), patterns, options}, onPattern,
                           {}, {});
  }

  std::vector<Problem> problems;
  Session session;
};

inline testing::AssertionResult mentions(llvm::StringRef text,
                                         llvm::StringRef part) {
  if (text.contains(part))
    return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << '"' << text.str() << "\" lacks \"" << part.str() << '"';
}

} // namespace explorer::test
