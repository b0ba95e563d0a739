#include "Fixture.h"

#include "ir/StructureHash.h"

using namespace explorer;

/// Whether the bodies of two operations in one context hash the same.
static bool hashAlike(const std::string &first, const std::string &second,
                      Locations locations = Locations::Ignored) {
  auto wrap = [](const std::string &body) {
    return "\"t.top\"() ({\n" + body + "\n}) : () -> ()\n";
  };
  const Document document(wrap(first) + wrap(second), {});
  mlir::Block &tops = document.getRoot()->getRegion(0).front();
  return hashStructure(&tops.front(), locations) ==
         hashStructure(&tops.back(), locations);
}

static std::string sumOf(const std::string &operands,
                         const std::string &flags = "") {
  return "%a, %b = \"t.pair\"() : () -> (i32, i32)\n%s = arith.addi " +
         operands + flags + " : i32";
}

TEST(StructureHash, SeesLocationsOnlyWhenAsked) {
  EXPECT_TRUE(hashAlike(sumOf("%a, %b"), sumOf("%a, %b")));
  EXPECT_FALSE(hashAlike(sumOf("%a, %b"), sumOf("%a, %b"), Locations::Hashed));
}

TEST(StructureHash, SeesOperandsPropertiesAndTypes) {
  EXPECT_FALSE(hashAlike(sumOf("%a, %b"), sumOf("%b, %a")));
  EXPECT_FALSE(hashAlike(sumOf("%a, %b"), sumOf("%a, %b", " overflow<nsw>")));
  EXPECT_FALSE(
      hashAlike(R"(%0 = "t.a"() : () -> i32)", R"(%0 = "t.a"() : () -> i64)"));
}

TEST(StructureHash, SeesWhereARegionEnds) {
  EXPECT_FALSE(hashAlike(
      R"("t.a"() ({ "t.b"() : () -> () "t.b"() : () -> () }) : () -> ())",
      R"("t.a"() ({ "t.b"() : () -> () }) : () -> () "t.b"() : () -> ())"));
}

TEST(StructureHash, SeesAnEarlyDifferenceInLongIr) {
  std::string rest;
  for (int index = 0; index < 200; ++index)
    rest += "\n\"t.b\"() : () -> ()";
  EXPECT_TRUE(hashAlike(sumOf("%a, %b") + rest, sumOf("%a, %b") + rest));
  EXPECT_FALSE(hashAlike(sumOf("%a, %b") + rest, sumOf("%b, %a") + rest));
}
