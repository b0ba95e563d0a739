#include "Fixture.h"

using namespace explorer;
using namespace explorer::test;

static constexpr Traversal preOrder{.order = mlir::WalkOrder::PreOrder};

/// What the guard says when the callback on `at` erases `victim`.
static std::string eraseFrom(const std::string &at, const std::string &victim,
                             Traversal traversal = {},
                             VisitResult result = VisitResult::Advance) {
  Parsed ir(tree);
  const Id target = ir.find(victim);
  ir.session.walk(
      {.root = ir.session.getRoot(), .traversal = traversal, .selector = at},
      [&](Id, int) {
        ir.session.erase(target, false);
        return static_cast<int>(result);
      });
  return ir.lastMessage();
}

TEST(Guard, AllowsErasingWhatTheWalkNoLongerHolds) {
  EXPECT_EQ(eraseFrom("t.b", "t.b"), "");
  EXPECT_EQ(eraseFrom("t.f", "t.b"), "");
  EXPECT_EQ(eraseFrom("t.c", "t.e"), "");
  EXPECT_EQ(eraseFrom("t.b", "t.c", preOrder), "");
}

TEST(Guard, ObjectsToErasingWhatTheWalkHolds) {
  EXPECT_TRUE(mentions(eraseFrom("t.b", "t.b", preOrder), "without skipping"));
  EXPECT_TRUE(mentions(eraseFrom("t.b#1", "t.b", {.stages = true}),
                       "before its last stage"));
  EXPECT_TRUE(mentions(eraseFrom("t.c", "t.a"), "encloses"));
  EXPECT_TRUE(mentions(eraseFrom("t.c", "t.d"), "already saved"));
  EXPECT_TRUE(mentions(eraseFrom("t.c", "t.g"), "already saved"));
  EXPECT_TRUE(
      mentions(eraseFrom("t.d", "t.c", {.iterator = Iteration::Reverse}),
               "already saved"));
  EXPECT_TRUE(
      mentions(eraseFrom("builtin.module", "builtin.module"), "top-level"));
}

TEST(Guard, RemembersTheSavedSiblingAfterAnInsertion) {
  Parsed ir(tree);
  const Id saved = ir.find("t.d");
  ir.session.walk({.root = ir.session.getRoot(), .selector = "t.c"},
                  [&](Id, int) {
                    ir.session.insert(ir.session.create({.name = "t.new"}),
                                      {.before = saved}, false);
                    ir.session.erase(saved, false);
                    return 0;
                  });
  EXPECT_TRUE(mentions(ir.lastMessage(), "already saved"));
}

TEST(Guard, StopsTheEraseRuleBeforeItChangesAnything) {
  Parsed ir(tree);
  const std::string before = ir.text();
  ir.walk({.traversal = preOrder, .erase = "t.b"});
  EXPECT_EQ(ir.problems.at(0).kind, ProblemKind::Hazard);
  EXPECT_EQ(ir.text(), before);
}

TEST(Guard, ErasesBlocksExceptUnderADominanceIterator) {
  Parsed ir(tree);
  ir.walk({.traversal = {.unit = Unit::Block,
                         .iterator = Iteration::ForwardDominance},
           .erase = "t.b"});
  EXPECT_TRUE(mentions(ir.lastMessage(), "dominance"));
  ir.walk({.traversal = {.unit = Unit::Block}, .erase = "t.b"});
  EXPECT_EQ(ir.visited({}),
            (Names{"t.b", "t.f", "t.a", "t.g", "builtin.module"}));
}

TEST(Guard, AllowsAnyErasureBeforeAnInterrupt) {
  for (const char *victim : {"t.a", "t.b", "t.c", "t.d", "t.g"})
    for (const Traversal traversal : {Traversal{}, preOrder})
      EXPECT_EQ(eraseFrom("t.c", victim, traversal, VisitResult::Interrupt), "")
          << victim;
}

TEST(Guard, ObjectsOnlyWhenTheWalkComesToWhatWasErased) {
  for (const Traversal traversal : {Traversal{}, preOrder}) {
    Parsed ir(tree);
    ir.session.startRecording();
    ir.session.walk({.root = 0, .traversal = traversal}, [&](Id node, int) {
      if (ir.name(node) == "t.c")
        ir.session.erase(ir.find("t.g"), false);
      return static_cast<int>(ir.name(node) == "t.e" ? VisitResult::Interrupt
                                                     : VisitResult::Advance);
    });
    EXPECT_EQ(ir.lastMessage(), "");
    EXPECT_EQ(ir.session.finishRecording().results.back(),
              VisitResult::Interrupt);
  }
}

TEST(Guard, AllowsHoistingWhatAnOperationWalkIsInside) {
  Parsed ir(tree);
  Names visited;
  ir.session.walk({.root = 0}, [&](Id node, int) {
    if (visited.emplace_back(ir.name(node)) == "t.c")
      ir.session.insert(ir.find("t.b"), {.before = ir.find("t.a")}, false);
    return 0;
  });
  EXPECT_EQ(ir.lastMessage(), "");
  EXPECT_EQ(visited, (Names{"t.c", "t.d", "t.e", "t.b", "t.f", "t.a", "t.g",
                            "builtin.module"}));
}

TEST(Guard, ShowsAVisitThatEndsInAHazardAsStopped) {
  Parsed ir(tree);
  EXPECT_EQ(ir.walk({.traversal = preOrder, .erase = "t.b"}).results.back(),
            VisitResult::Stopped);
}
