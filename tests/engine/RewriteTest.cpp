#include "Fixture.h"

using namespace explorer;
using namespace explorer::test;

static constexpr const char *add = R"(func.func @add(%x: i32, %y: i32) -> i32 {
  %sum = arith.addi %x, %y : i32
  return %sum : i32
})";

/// Patterns that turn each of these arith operations into the next.
static PatternSources chain(const Names &names) {
  std::string source;
  for (auto [from, to] : llvm::zip(names, llvm::drop_begin(names)))
    llvm::raw_string_ostream(source)
        << "Pattern From_" << from << " => replace op<arith." << from
        << ">(a: Value, b: Value) with op<arith." << to << ">(a, b);\n";
  return {.files = {{.name = "chain.pdll", .source = source}}};
}

static std::string messageOf(const RewriteTrace &trace) {
  return trace.problem.value_or(Problem()).message;
}

TEST(Rewrite, NamesFoldsAndDeadCodeRemoval) {
  Parsed ir(twoFunctions);
  const RewriteTrace trace = ir.rewrite({});
  EXPECT_EQ(trace.kinds, (std::vector{StepKind::Fold, StepKind::DeadCode}));
  EXPECT_EQ(trace.changeKinds,
            (std::vector{ChangeKind::Inserted, ChangeKind::Replaced,
                         ChangeKind::Modified, ChangeKind::Erased,
                         ChangeKind::Erased}));
  EXPECT_EQ(trace.ending, Ending::Converged);
  EXPECT_EQ(trace.iterationCount, 2);
  EXPECT_TRUE(mentions(ir.text(), "arith.constant 42"));
}

TEST(Rewrite, TellsPdlPatternsApart) {
  const RewriteTrace trace =
      Parsed(add).rewrite(chain({"addi", "subi", "muli"}));
  EXPECT_EQ(trace.patterns, (std::vector{0, 1}));
  EXPECT_EQ(trace.catalogue.at(1).name, "From_subi");
  EXPECT_EQ(trace.origins.at(1), trace.nodes.at(0));
}

TEST(Rewrite, TheWalkDriverMakesOnePass) {
  Parsed ir(add);
  EXPECT_EQ(
      ir.rewrite(chain({"addi", "subi", "muli"}), {.driver = Driver::Walk})
          .ending,
      Ending::Walked);
  EXPECT_TRUE(mentions(ir.text(), "arith.subi"));
}

TEST(Rewrite, NamesEveryPatternOfALongCycleAndNoOther) {
  const RewriteTrace trace =
      Parsed(add).rewrite(chain({"addi", "subi", "muli", "andi", "ori", "xori",
                                 "maxsi", "minsi", "subi"}));
  EXPECT_EQ(trace.ending, Ending::Cycle);
  EXPECT_TRUE(mentions(messageOf(trace),
                       "cycle of pattern 'From_subi', pattern 'From_muli', "
                       "pattern 'From_andi', pattern "
                       "'From_ori', pattern 'From_xori', pattern 'From_maxsi', "
                       "pattern 'From_minsi'"));
}

TEST(Rewrite, StopsAnEndlessFold) {
  Parsed ir("%0 = arith.constant 0 : i32\n%1 = arith.addi %1, %0 : "
            "i32\n\"t.keep\"(%1) : (i32) -> ()");
  EXPECT_EQ(ir.rewrite({}).ending, Ending::EndlessFold);
}

TEST(Rewrite, StopsIrThatOnlyGrows) {
  const PdlFile grow{
      .name = "grow.pdll",
      .source = "Pattern => replace op<arith.addi>(a: Value, b: Value) with "
                "op<arith.addi>(op<t.wrap>(a) -> (type<\"i32\">), b);"};
  EXPECT_EQ(Parsed(add).rewrite({.files = {grow}}).ending, Ending::Growth);
}

TEST(Rewrite, RefusesAPdlErasureOfWhatHasUses) {
  Parsed ir(add);
  const RewriteTrace trace = ir.rewrite(
      {.files = {{.name = "e.pdll",
                  .source = "Pattern Drop => erase op<arith.addi>;"}}});
  EXPECT_TRUE(mentions(messageOf(trace), "still has uses"));
  EXPECT_TRUE(ir.session.verify(ir.session.getRoot()).empty());
}

TEST(Rewrite, TheWalkDriverAllowsErasingOnlyTheMatchAndItsInside) {
  auto erase = [](const std::string &victim) {
    Parsed ir(tree);
    return messageOf(ir.rewrite({.hosted = {{.name = "p", .root = "t.b"}}},
                                {.driver = Driver::Walk}, [&](int, Id) {
                                  ir.session.erase(ir.find(victim), true);
                                  return Verdict::Success;
                                }));
  };
  EXPECT_EQ(erase("t.b"), "");
  EXPECT_EQ(erase("t.c"), "");
  EXPECT_TRUE(mentions(erase("t.f"), "only the matched operation"));
}

TEST(Rewrite, StopsAPatternThatFailsAfterErasingItsOperation) {
  Parsed ir(tree);
  const RewriteTrace trace =
      ir.rewrite({.hosted = {{.name = "p", .root = "t.g"}, {.name = "q"}}}, {},
                 [&](int pattern, Id op) {
                   if (pattern == 0)
                     ir.session.erase(op, true);
                   return Verdict::Failure;
                 });
  EXPECT_TRUE(mentions(messageOf(trace),
                       "pattern 'p' at step 1 reported failure after erasing"));
}

TEST(Rewrite, ReplaysUpToAStep) {
  const RewriteTrace trace = Parsed(add).rewrite(
      chain({"addi", "subi", "muli", "andi"}), {.replay = IndexRange{1, 2}});
  ASSERT_EQ(trace.snapshots.size(), 2U);
  EXPECT_TRUE(mentions(trace.snapshots[0].text, "arith.subi"));
  EXPECT_TRUE(mentions(trace.snapshots[1].text, "arith.muli"));
}
