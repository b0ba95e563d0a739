#include "Fixture.h"

using namespace explorer;
using namespace explorer::test;

static constexpr Traversal preOrder{.order = mlir::WalkOrder::PreOrder};

TEST(Walk, IsPostOrderByDefault) {
  EXPECT_EQ(Parsed(tree).visited({}), (Names{"t.c", "t.d", "t.e", "t.b", "t.f",
                                             "t.a", "t.g", "builtin.module"}));
}

TEST(Walk, InterruptBeatsSkip) {
  EXPECT_EQ(Parsed(tree).visited(
                {.traversal = preOrder, .skip = "t.b", .interrupt = "t.b"}),
            (Names{"builtin.module", "t.a", "t.b"}));
}

TEST(Walk, FromABlockIgnoresTheIteratorAtItsOwnLevel) {
  EXPECT_EQ(
      Parsed(tree).visited({.traversal = {.iterator = Iteration::Reverse}},
                           "t.a & block:0"),
      (Names{"t.e", "t.d", "t.c", "t.b", "t.f"}));
}

TEST(Walk, StagesComeAroundEachRegion) {
  EXPECT_EQ(Parsed(tree).walk({.traversal = {.stages = true}}, "t.b").stages,
            (std::vector{0, 0, 0, 1, 0, 2}));
}

TEST(Walk, GivesEachNodeItsFate) {
  Parsed ir(tree);
  const WalkTrace trace = ir.walk({.traversal = preOrder,
                                   .filter = "!t.a",
                                   .skip = "t.b",
                                   .interrupt = "t.f"});
  auto fateOf = [&](const char *selector) {
    const Id id = ir.find(selector);
    return std::pair(trace.fates[id], trace.fateCauses[id]);
  };
  EXPECT_EQ(fateOf("t.a"), std::pair(Fate::Hidden, -1));
  EXPECT_EQ(fateOf("t.b"), std::pair(Fate::Visited, 1));
  EXPECT_EQ(fateOf("t.e"), std::pair(Fate::Pruned, 1));
  EXPECT_EQ(fateOf("t.g"), std::pair(Fate::AfterInterrupt, 2));
  EXPECT_EQ(fateOf("t.b & block:0").first, Fate::OtherUnit);
  EXPECT_EQ(ir.walk({}, "t.b").fates[ir.find("t.f")], Fate::OutsideRoot);
}

TEST(Walk, DominanceLeavesOutUnreachableBlocks) {
  Parsed ir(
      "func.func @f() {\n return\n^dead:\n \"t.a\"() : () -> ()\n return\n}");
  EXPECT_EQ(ir.walk({.traversal = {.iterator = Iteration::ForwardDominance}})
                .fates[ir.find("t.a")],
            Fate::Unreachable);
}

TEST(Walk, SaysWhenSkipCanHaveNoEffect) {
  EXPECT_TRUE(mentions(Parsed(tree).walk({.skip = "t.b"}).notes.at(0).message,
                       "no effect in post-order"));
  EXPECT_TRUE(mentions(
      Parsed(tree)
          .walk({.traversal = preOrder, .filter = "t.c", .skip = "t.b"})
          .notes.at(0)
          .message,
      "the filter hides"));
  EXPECT_TRUE(
      Parsed(tree).walk({.traversal = preOrder, .skip = "t.b"}).notes.empty());
}

TEST(Walk, NoGraphRegionsStopsWhereMlirWouldAssert) {
  const Rules rules{.traversal = {.order = mlir::WalkOrder::PreOrder,
                                  .iterator = Iteration::ForwardDominance,
                                  .noGraphRegions = true}};
  Parsed ir(twoFunctions);
  EXPECT_EQ(ir.visited(rules, "func.func").size(), 4U);
  EXPECT_TRUE(ir.problems.empty());
  EXPECT_EQ(ir.visited(rules), Names{"builtin.module"});
  EXPECT_TRUE(mentions(ir.lastMessage(), "is a graph region"));
}

TEST(Walk, AdvisesAReverseWalkOnlyWhereItHelps) {
  auto adviceFor = [](const std::string &erase, Iteration iterator) {
    Parsed ir(twoFunctions);
    ir.walk({.traversal = {.iterator = iterator}, .erase = erase});
    return ir.problems.empty() ? "" : ir.problems.back().notes.back().message;
  };
  EXPECT_TRUE(mentions(adviceFor("arith.*", Iteration::Forward),
                       "'func.return' depends on it"));
  EXPECT_TRUE(mentions(adviceFor("arith.*, func.return", Iteration::Forward),
                       "a reverse walk"));
  EXPECT_EQ(adviceFor("arith.*, func.return", Iteration::Reverse), "");
}
