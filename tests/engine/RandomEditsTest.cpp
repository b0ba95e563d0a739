// Makes random calls of every method of Session, from walks' callbacks and from
// patterns. The sanitizers judge whether a call got through that should not
// have.

#include "Fixture.h"

#include <random>

using namespace explorer;
using namespace explorer::test;

static constexpr std::array texts{
    R"("t.a"() ({
      "t.b"() <{p = 1, q = 2}> ({ "t.c"() : () -> ()  "t.d"() : () -> () }, { "t.e"() : () -> () }) : () -> ()
      "t.br"()[^one, ^two] : () -> ()
    ^one:
      %0 = "t.f"() ({ "t.h"() : () -> () }) : () -> i32
      "t.use"(%0) : (i32) -> ()
      "t.br"()[^two] : () -> ()
    ^two:
      "t.i"() : () -> ()
      "t.j"() : () -> ()
    }) : () -> ()
    "t.g"() : () -> ())",
    R"(func.func @f(%c: i1, %x: i32) -> i32 {
      %one = arith.constant 1 : i32
      %sum = arith.addi %one, %x : i32
      %less = arith.cmpi slt, %sum, %one : i32
      cf.cond_br %less, ^then(%sum : i32), ^else
    ^then(%y: i32):
      %r = scf.if %c -> i32 {
        %twice = arith.addi %y, %y : i32
        scf.yield %twice : i32
      } else {
        "t.effect"() : () -> ()
        scf.yield %one : i32
      }
      return %r : i32
    ^else:
      cf.br ^then(%one : i32)
    })"};

static constexpr std::array operationNames{
    "t.new", "t.new",     "arith.addi", "arith.constant", "arith.cmpi",
    "cf.br", "scf.yield", "scf.if",     "func.return",    "arith.select"};
static constexpr std::array attributeNames{
    "value", "overflowFlags", "predicate",           "sym_name",
    "p",     "other",         "operandSegmentSizes", "function_type"};
static constexpr std::array attributes{"2 : i32",
                                       "1 : i64",
                                       "\"nsw\"",
                                       "#arith.overflow<nsw>",
                                       "unit",
                                       "[1, {a}]",
                                       "array<i32: 1, 0, 1>"};
static constexpr std::array selectors{"in:t.a, *#3", "in:func.func & block:0",
                                      "t.b, scf.if", "trait:IsTerminator",
                                      "block:1",     "attr:p=1"};

namespace {
class Vandal {
public:
  explicit Vandal(std::mt19937 &random)
      : random(random), ir(any(texts)), session(ir.session) {}

  void walk(Id root, int depth) {
    WalkRequest request{.root = root, .traversal = anyTraversal()};
    if (oneIn(6))
      request.range = IndexRange{0, 1};
    if (oneIn(6))
      request.names = Names{"t.c", "t.f", "t.i", "arith.addi"};
    if (oneIn(8))
      request.selector = any(selectors);
    session.walk(request, [&](Id node, int) {
      act(node, depth, false);
      if (++calls > 200 || oneIn(30))
        return static_cast<int>(VisitResult::Interrupt);
      return static_cast<int>(oneIn(6) ? VisitResult::Skip
                                       : VisitResult::Advance);
    });
  }

  void walkWithRules() {
    const Rules rules{.traversal = anyTraversal(),
                      .filter = oneIn(3) ? any(selectors) : "",
                      .skip = any(selectors),
                      .erase = any(selectors)};
    const Id root = session.findRoot(oneIn(2) ? "" : any(selectors));
    session.walkWithRules(root, std::nullopt, rules, std::nullopt);
  }

  void rewrite(Id root, DriverKind driver) {
    const LeaksExpected leaks;
    auto onPattern = [&](int, Id op) {
      if (++calls > 60 || !oneIn(4))
        return Verdict::Failure;
      for (int count = 1 + below(3); count > 0; --count)
        act(op, 2, !oneIn(8));
      if (oneIn(20))
        return oneIn(2) ? Verdict::Abort : Verdict::Failure;
      return Verdict::Success;
    };
    auto onNotice = [&](const Notice &notice) {
      read(notice.node);
      return true;
    };
    const RewriteRequest request{
        .root = root,
        .patterns = {.canonicalize = oneIn(3),
                     .hosted = {{.name = "p"}, {.name = "q"}}},
        .options = {.driver = driver,
                    .topDown = oneIn(2),
                    .check = oneIn(6),
                    .trace = oneIn(2)},
        .hasListener = oneIn(4)};
    if (const Objection problem =
            session.rewrite(request, onPattern, {}, onNotice).problem)
      ir.problems.push_back(*problem);
  }

  /// Does what the page does with the IR after any run.
  std::vector<Problem> finish() {
    EXPECT_TRUE(session.getParseProblems().empty());
    session.verify(session.getRoot());
    // Only the verifier can tell whether an operation's own printer is safe.
    if (oneIn(8))
      session.setPolicy(
          {.allowsVerifier = false, .listings = Listings::Generic});
    session.list({});
    session.findReferences({below(12), below(40)});
    return ir.problems;
  }

  Id anyNode() {
    return made.empty() || !oneIn(4)
               ? below(static_cast<int>(session.getOutline().kinds.size()))
               : any(made);
  }

  bool oneIn(int count) { return below(count) == 0; }
  Session &getSession() { return session; }

private:
  int below(int count) { return static_cast<int>(random() % count); }
  template <typename List>
  List::value_type any(const List &list) {
    return list[random() % list.size()];
  }

  Traversal anyTraversal() {
    if (oneIn(8))
      return {.stages = true};
    return {static_cast<Unit>(below(5) % 3),
            static_cast<mlir::WalkOrder>(below(2)),
            static_cast<Iteration>(below(4))};
  }

  Id anyOfKind(NodeKind kind) {
    for (int tries = 0; tries < 20; ++tries)
      if (const Id id = anyNode();
          session.isAlive(id) && session.kindOf(id) == kind)
        return id;
    return noId;
  }

  Id anyValue() {
    for (int tries = 0; tries < 20; ++tries)
      if (const Id id = anyNode(); session.isAlive(id))
        if (const auto values = session.related(id, Relation::Values);
            !values.empty())
          return any(values);
    return noId;
  }

  template <typename Make>
  std::vector<Id> several(int most, Make make) {
    std::vector<Id> ids(below(most + 1));
    llvm::for_each(ids, [&](Id &id) { id = make(); });
    return ids;
  }

  Id anyType() { return session.parseType(oneIn(3) ? "i1" : "i32"); }

  Id create() {
    NewOperation description{.name = any(operationNames),
                             .operands = several(3, [&] { return anyValue(); }),
                             .regions = oneIn(5) ? below(3) : 0};
    if (oneIn(2))
      description.results = several(1, [&] { return anyType(); });
    if (oneIn(5))
      description.successors = {anyOfKind(NodeKind::Block)};
    if (oneIn(2))
      description.attributes = {
          {any(attributeNames), session.parseAttribute(any(attributes))}};
    return made.emplace_back(session.create(description));
  }

  Insertion anyPlace() {
    return oneIn(3) ? Insertion{.block = anyOfKind(NodeKind::Block)}
                    : Insertion{.before = anyOfKind(NodeKind::Operation)};
  }

  void read(Id id) {
    session.print(id, {.generic = oneIn(3), .locations = oneIn(3)});
    session.related(id, static_cast<Relation>(below(8)));
    session.indexOf(id);
    session.placeOf(id);
    session.spell(session.nameOf(id));
    session.matches(id, any(selectors));
    session.printElement(session.locationOf(id));
    for (const NamedId &attribute : session.attributesOf(id))
      session.inspectAttribute(attribute.id);
    const Id value = anyValue();
    session.usesOf(value);
    session.printElement(session.typeOf(value));
    session.getCurrentStep();
  }

  void modify(Id op, bool byRewriter) {
    if (byRewriter)
      session.beginModification(op);
    if (oneIn(2))
      session.setAttribute(op, any(attributeNames),
                           oneIn(2) ? noId
                                    : session.parseAttribute(any(attributes)));
    else if (oneIn(4))
      session.setType(anyValue(), anyType());
    else
      session.setOperand(op, below(2), anyValue());
    if (byRewriter)
      session.endModification(op);
  }

  void act(Id current, int depth, bool byRewriter) {
    const Id id = oneIn(3) ? current : anyOfKind(NodeKind::Operation);
    switch (below(22)) {
    case 0:
    case 1:
    case 2:
      session.erase(id, byRewriter);
      break;
    case 3:
      session.detach(id);
      break;
    case 4:
    case 5:
      session.insert(id, anyPlace(), byRewriter);
      break;
    case 6:
      session.insert(create(), anyPlace(), byRewriter);
      break;
    case 7:
      made.push_back(session.cloneOperation(id, {}));
      break;
    case 8:
      made.push_back(session.appendBlock(
          anyOfKind(NodeKind::Region), several(1, [&] { return anyType(); })));
      break;
    case 9:
      modify(id, byRewriter);
      break;
    case 10:
      session.replace(id, several(1, [&] { return anyValue(); }));
      break;
    case 11:
      session.replaceUses(anyValue(), anyValue(), byRewriter);
      break;
    case 12:
      if (depth < 2)
        walk(oneIn(2) ? current : anyNode(), depth + 1);
      break;
    case 13:
      if (depth < 2 && oneIn(3))
        rewrite(id, static_cast<DriverKind>(below(2)));
      break;
    case 14:
      read(anyNode());
      session.notifyMatchFailure("no");
      break;
    case 15:
      session.verify(id);
      session.factsOf(id);
      break;
    case 16:
      if (oneIn(20))
        session.compileToPdl({.source = "Pattern => erase op<t.new>;"});
      break;
    default:
      restructure(id, byRewriter);
    }
  }

  void restructure(Id op, bool byRewriter) {
    const Id block = anyOfKind(NodeKind::Block);
    const Id place = oneIn(2) ? block : anyOfKind(NodeKind::Region);
    auto values = [&] { return several(2, [&] { return anyValue(); }); };
    switch (below(8)) {
    case 0:
      session.addArgument(block, 0, anyType());
      break;
    case 1:
      session.eraseArgument(block, 0);
      break;
    case 2:
      made.push_back(session.createBlock(place, {}, byRewriter));
      break;
    case 3:
      made.push_back(session.splitBlock(op, byRewriter));
      break;
    case 4:
      session.inlineBlock(block, anyPlace(), values(), byRewriter);
      break;
    case 5:
      session.inlineRegion(anyOfKind(NodeKind::Region), place, byRewriter);
      break;
    case 6:
      session.eraseBlock(block, byRewriter);
      break;
    default:
      session.dominates(op, anyNode(), oneIn(2));
    }
  }

  std::mt19937 &random;
  Parsed ir;
  Session &session;
  std::vector<Id> made;
  int calls = 0;
};
} // namespace

/// Each case has a seed of its own, so that FUZZ_SEED repeats one of them.
static void vandalize(long runs, llvm::function_ref<void(Vandal &)> start) {
  auto setting = [](const char *name, long otherwise) {
    const char *text = std::getenv(name);
    return text ? std::strtol(text, nullptr, 10) : otherwise;
  };
  const long first = setting("FUZZ_SEED", 0);
  long hazards = 0;
  for (long seed = first; seed < first + setting("FUZZ_RUNS", runs); ++seed) {
    if (std::getenv("FUZZ_RUNS"))
      llvm::errs() << "seed " << seed << '\r';
    std::mt19937 random(seed);
    Vandal vandal(random);
    start(vandal);
    for (const Problem &problem : vandal.finish()) {
      EXPECT_NE(problem.message, "") << "seed " << seed;
      hazards += problem.kind == ProblemKind::Hazard;
    }
  }
  EXPECT_GT(hazards, 0);
}

TEST(RandomEdits, InWalks) {
  vandalize(1000, [](Vandal &vandal) {
    const bool isRecorded = vandal.oneIn(2);
    if (isRecorded)
      vandal.getSession().startRecording();
    vandal.walk(vandal.oneIn(2) ? 0 : vandal.anyNode(), 0);
    if (isRecorded)
      vandal.walkWithRules();
    vandal.getSession().finishRecording();
  });
}

TEST(RandomEdits, UnderTheGreedyDriver) {
  vandalize(500, [](Vandal &vandal) { vandal.rewrite(0, DriverKind::Greedy); });
}

TEST(RandomEdits, UnderTheWalkDriver) {
  vandalize(500, [](Vandal &vandal) { vandal.rewrite(0, DriverKind::Walk); });
}
