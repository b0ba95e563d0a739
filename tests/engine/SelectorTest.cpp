#include "Fixture.h"
#include "walk/SelectorSyntax.h"

#include <random>

using namespace explorer;
using namespace explorer::test;

static std::vector<int> linesOf(const std::string &selector) {
  Parsed ir(twoFunctions);
  std::vector<int> lines;
  for (const Id node :
       ir.walk({.traversal = {.order = mlir::WalkOrder::PreOrder},
                .filter = selector})
           .nodes)
    lines.push_back(ir.session.getOutline().lines[node]);
  return lines;
}

TEST(Selector, MatchesByEachKindOfTerm) {
  const std::pair<const char *, std::vector<int>> cases[] = {
      {"arith.addi", {4}},
      {"arith.*", {3, 4}},
      {"*.*t", {3}},
      {"dialect:func", {2, 5, 7, 8}},
      {"trait:IsTerminator", {5, 8}},
      {"interface:FunctionOpInterface", {2, 7}},
      {"attr:value", {3}},
      {"attr:value=21", {3}},
      {R"(attr:value="21 : i32")", {3}},
      {"attr:value=22", {}},
      {"attr:sym_name=nothing", {7}},
      {"@double", {2}},
      {"in:@double", {3, 4, 5}},
      {"line:3-4", {3, 4}},
      {"line:4:12", {4}},
      {"func.return#2", {8}},
      {"in:func.func#2", {8}},
      {"arith.addi, func.return & in:@nothing", {4, 8}},
      {"!(arith.*, func.*)", {1}},
  };
  for (const auto &[selector, lines] : cases)
    EXPECT_EQ(linesOf(selector), lines) << selector;
}

TEST(Selector, PointsAtASyntaxError) {
  const std::tuple<const char *, int, const char *> cases[] = {
      {"arith.addi &", 13, "expected a selector"},
      {"a b", 3, "expected ','"},
      {"(a", 3, "expected ')'"},
      {"a#0", 3, "at least 1"},
      {"trait:Terminator", 1, "did you mean IsTerminator?"},
      {"kind:x", 1, "'kind:' is not a selector"},
      {"@\"x", 2, "never closed"},
  };
  for (const auto &[selector, column, message] : cases) {
    const Problem problem = parseSelector(selector).problem.value_or(Problem());
    EXPECT_EQ(problem.place.column, column) << selector;
    EXPECT_TRUE(mentions(problem.message, message));
  }
}

TEST(Selector, OffersTheNearestName) {
  EXPECT_TRUE(mentions(
      Parsed(twoFunctions).walk({.skip = "return"}).notes.back().message,
      "did you mean 'func.return'?"));
  EXPECT_TRUE(mentions(
      Parsed(twoFunctions).walk({.filter = "@duoble"}).notes.back().message,
      "did you mean '@double'?"));
}

TEST(Selector, AnyTextGivesTermsOrAProblemWithinIt) {
  const std::array tokens{
      "t.a", "*",          ",",      "&",        "!",     "(",
      ")",   "in:",        "#",      "2",        "line:", "-",
      ":",   "@",          "\"",     "\\",       " ",     "attr:",
      "=",   "trait:Pure", "block:", "region:0", "é",     "99999999999"};
  const char *runs = std::getenv("FUZZ_RUNS");
  std::mt19937 random(1);
  Parsed ir(tree);
  int accepted = 0;
  for (long run = runs ? std::strtol(runs, nullptr, 10) : 5000; run > 0;
       --run) {
    std::string text;
    for (auto count = 1 + (random() % 6); count > 0; --count)
      text += tokens[random() % tokens.size()];
    if (const Objection problem = parseSelector(text).problem) {
      ASSERT_TRUE(problem->place.column >= 1 &&
                  std::cmp_less_equal(problem->place.column, text.size() + 1))
          << text;
      continue;
    }
    ++accepted;
    if (!llvm::StringRef(text).trim().empty())
      ASSERT_EQ(ir.walk({.filter = text}).nodes.size() +
                    ir.walk({.filter = "!(" + text + ")"}).nodes.size(),
                8U)
          << text;
  }
  EXPECT_GT(accepted, 0);
}

TEST(Selector, ForgetsWhatWasInsideAnOperationThatMoved) {
  Parsed ir(R"("t.a"() ({
    "t.b"() ({ "t.c"() : () -> ()  "t.d"() : () -> () }) : () -> ()
    "t.e"() : () -> ()
  }) : () -> ())");
  Names visited;
  ir.session.walk({.root = 0, .selector = "in:t.a"}, [&](Id node, int) {
    if (visited.emplace_back(ir.name(node)) == "t.c")
      ir.session.insert(ir.find("t.b"), {.before = ir.find("t.a")}, false);
    return 0;
  });
  EXPECT_EQ(visited, (Names{"t.c", "t.e"}));
}
