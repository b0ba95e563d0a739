#include "Fixture.h"

using namespace explorer;
using namespace explorer::test;

static std::string stableAfterCanonicalizing(const std::string &text) {
  Parsed ir(text);
  ir.rewrite({.canonicalize = true});
  const std::string stable = ir.session.list({}).stable;
  // Renaming is sound if MLIR reads the same IR from it.
  EXPECT_EQ(Parsed(stable).text(), ir.text());
  return stable;
}

TEST(StableNames, KeepWhatTheUserWroteAndNameTheRestByIdentity) {
  const std::string stable = stableAfterCanonicalizing(R"(
#shift = affine_map<(d0) -> (d0 + 3)>
func.func @f(%x: i32, %n: index) -> (i32, i32, index) {
  %zero = arith.constant 0 : i32
  %two = arith.constant 2 : i32
  %0 = arith.addi %x, %zero : i32
  %four = arith.addi %two, %two : i32
  %7 = arith.muli %0, %four : i32
  %a, %b = "t.pair"(%7) {note = "%0"} : (i32) -> (i32, i32)
  %r:2 = "t.pair"(%b) : (i32) -> (i32, i32)
  %at = affine.apply #shift(%n)
  return %a, %r#1, %at : i32, i32, index
})");
  EXPECT_TRUE(mentions(stable, "%7 = arith.muli %x, %c4_i32."));
  EXPECT_TRUE(mentions(stable, "%a, %b = \"t.pair\"(%7) {note = \"%0\"}"));
  EXPECT_TRUE(mentions(stable, "%r:2 = \"t.pair\"(%b)"));
  EXPECT_TRUE(mentions(stable, "return %a, %r#1, "));
}

TEST(StableNames, TellApartEqualNamesThatCameTogether) {
  const std::string stable = stableAfterCanonicalizing(R"(
func.func @f(%c: i1, %x: i32) {
  %true = arith.constant true
  scf.if %true {
    %0 = "t.first"() : () -> i32
    "t.use"(%0) : (i32) -> ()
  }
  scf.if %c {
    %0 = "t.second"() : () -> i32
    "t.use"(%0) : (i32) -> ()
  } else {
    %other = "t.third"() : () -> i32
    "t.use"(%other) : (i32) -> ()
  }
  cf.cond_br %c, ^loop(%x : i32), ^exit
^loop(%i: i32):
  %next = "t.next"(%i) : (i32) -> i32
  %more = "t.more"(%i) : (i32) -> i1
  cf.cond_br %more, ^loop(%next : i32), ^exit
^exit:
  return
})");
  EXPECT_TRUE(mentions(stable, "%v0.line5 = \"t.first\""));
  EXPECT_TRUE(mentions(stable, "%0 = \"t.second\""));
  EXPECT_TRUE(mentions(stable, "\"t.use\"(%other)"));
  EXPECT_TRUE(mentions(stable, "^loop(%next : i32), ^exit"));
}
