#include "Fixture.h"

#include <random>

using namespace explorer;
using namespace explorer::test;

static constexpr Traversal preOrder{.order = mlir::WalkOrder::PreOrder};

/// What the guard says when the callback on `at` erases `victim`.
static std::string eraseFrom(const std::string &at, const std::string &victim,
                             Traversal traversal = {}) {
  Parsed ir(tree);
  const Id target = ir.find(victim);
  ir.session.walk(
      {.root = ir.session.getRoot(), .traversal = traversal, .selector = at},
      [&](Id, int) {
        ir.session.erase(target, false);
        return static_cast<int>(VisitResult::Advance);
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

namespace {
/// Makes random changes from callbacks. AddressSanitizer is the judge of
/// whether the guard let one through that it should not have.
struct Vandal {
  static constexpr const char *text = R"("t.a"() ({
    "t.b"() ({ "t.c"() : () -> ()  "t.d"() : () -> () }, { "t.e"() : () -> () }) : () -> ()
    "t.br"()[^one, ^two] : () -> ()
  ^one:
    %0 = "t.f"() ({ "t.h"() : () -> () }) : () -> i32
    "t.use"(%0) : (i32) -> ()
    "t.br"()[^two] : () -> ()
  ^two:
    "t.i"() : () -> ()
    "t.j"() : () -> ()
  }) : () -> ()
  "t.g"() : () -> ())";

  Id anyNode() {
    return static_cast<Id>(random() % ir.session.getOutline().kinds.size());
  }

  void walk(Id root, int depth) {
    const Traversal traversal =
        random() % 8 == 0
            ? Traversal{.stages = true}
            : Traversal{static_cast<Unit>(random() % 5 % 3),
                        static_cast<mlir::WalkOrder>(random() % 2),
                        static_cast<Iteration>(random() % 4)};
    const auto range =
        random() % 6 == 0 ? std::optional(IndexRange{0, 1}) : std::nullopt;
    ir.session.walk({.root = root, .traversal = traversal, .range = range},
                    [&](Id node, int) {
                      act(random() % 3 == 0 ? node : anyNode(), depth);
                      return ++visits > 200
                                 ? 2
                                 : static_cast<int>(random() % 6 == 0);
                    });
  }

  void act(Id id, int depth) {
    switch (random() % 8) {
    case 0:
    case 1:
      return ir.session.erase(id, false);
    case 2:
      return ir.session.detach(id);
    case 3:
      return ir.session.insert(id, {.before = anyNode()}, false);
    case 4:
      return ir.session.insert(ir.session.create({.name = "t.new"}),
                               {.before = id}, false);
    case 5:
      return depth < 2 ? walk(id, depth + 1) : void();
    default:
      return;
    }
  }

  std::mt19937 &random;
  Parsed ir{text};
  int visits = 0;
};
} // namespace

TEST(Guard, LetsNoRandomEditReachFreedMemory) {
  const char *runs = std::getenv("FUZZ_RUNS");
  std::mt19937 random(1);
  long hazards = 0;
  for (long run = runs ? std::strtol(runs, nullptr, 10) : 1500; run > 0;
       --run) {
    Vandal vandal{random};
    vandal.walk(random() % 2 == 0 ? 0 : vandal.anyNode(), 0);
    hazards += llvm::count_if(vandal.ir.problems, [](const Problem &problem) {
      return problem.kind == ProblemKind::Hazard;
    });
  }
  EXPECT_GT(hazards, 0);
}
