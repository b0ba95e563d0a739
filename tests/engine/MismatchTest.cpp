#include "Fixture.h"

using namespace explorer;
using namespace explorer::test;

static constexpr const char *sums = R"(func.func @f(%x: i64) -> i64 {
  %one = arith.constant 1 : i64
  %a = arith.addi %x, %x : i64
  %b = arith.addi %x, %a : i64
  %c = arith.addi %b, %one : i64
  return %c : i64
})";

static Names reasonsFor(const std::string &source) {
  const RewriteTrace trace =
      Parsed(sums).rewrite({.files = {{.name = "p.pdll", .source = source}}},
                           {.driver = DriverKind::Walk});
  Names reasons;
  if (trace.problem)
    reasons.push_back(trace.problem->message);
  for (const int32_t reason : trace.reasons)
    reasons.push_back(reason < 0 ? "fires" : trace.strings[reason]);
  return reasons;
}

TEST(Mismatch, NamesTheFirstCheckThatFailedAndItsLine) {
  EXPECT_EQ(reasonsFor(R"(Pattern {
  let zero = op<arith.constant> {value = attr<"0 : i64">};
  let sum = op<arith.addi>(x: Value, zero);
  replace sum with x;
})"),
            (Names{"operand 1 is not defined by 'arith.constant': it is a "
                   "block argument (p.pdll:2)",
                   "operand 1 is not defined by 'arith.constant', but by "
                   "'arith.addi' (p.pdll:2)",
                   "the attribute 'value' of the 'arith.constant' that defines "
                   "operand 1 is 1 : i64, not 0 : i64 (p.pdll:2)"}));
}

TEST(Mismatch, SpeaksOfTypesCountsAndEquality) {
  EXPECT_EQ(reasonsFor("Pattern => replace op<arith.addi>(x: Value, _: Value) "
                       "-> (type<\"i32\">) with x;")
                .at(0),
            "the type of result 0 is i64, not i32 (p.pdll:1)");
  EXPECT_EQ(
      reasonsFor("Pattern => replace op<arith.addi>(x: Value) with x;").at(0),
      "the number of operands is 2, not 1 (p.pdll:1)");
  const Names same =
      reasonsFor("Pattern => replace op<arith.addi>(x: Value, x) with x;");
  EXPECT_EQ(same.at(0), "fires");
  EXPECT_TRUE(mentions(same.back(), "is not the same as operand"));
}

TEST(Mismatch, LeavesTheRunAsItIs) {
  const PatternSources patterns{
      .files = {{.name = "p.pdll",
                 .source = "Pattern => replace op<arith.addi>(x: Value, x) "
                           "with op<arith.muli>(x, x);"}}};
  Parsed asked(sums), silent(sums);
  const RewriteTrace trace = asked.rewrite(patterns);
  EXPECT_EQ(silent.rewrite(patterns, {.trace = false}).catalogue.at(0).attempts,
            1);
  EXPECT_GT(trace.catalogue.at(0).attempts, 1);
  EXPECT_EQ(asked.text(), silent.text());
}
