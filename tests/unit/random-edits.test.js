// The counterpart of tests/engine/RandomEditsTest.cpp. Here MLIR has its assertions, and judges
// whether a call got through that should not have.

import * as fc from "fast-check";
import { expect, test } from "vitest";
import * as mlir from "../../web/index.js";
import { propertyOptions } from "./property.js";

const IR = `func.func @f(%c: i1, %x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %sum = arith.addi %one, %x : i32
  %less = arith.cmpi slt, %sum, %one : i32
  cf.cond_br %less, ^then(%sum : i32), ^else
^then(%y: i32):
  %r = scf.if %c -> i32 {
    %twice = arith.addi %y, %y : i32
    scf.yield %twice : i32
  } else {
    "t.effect"() <{p = 1}> ({ "t.inner"() : () -> () }) : () -> ()
    scf.yield %one : i32
  }
  %n = arith.index_cast %r : i32 to index
  %total = scf.for %i = %n to %n step %n iter_args(%partial = %r) -> i32 {
    %next = arith.addi %partial, %one : i32
    scf.yield %next : i32
  }
  %last = scf.while (%before = %total) : (i32) -> i32 {
    scf.condition(%c) %before : i32
  } do {
  ^body(%after: i32):
    %called = func.call @f(%c, %after) : (i1, i32) -> i32
    scf.yield %called : i32
  }
  return %last : i32
^else:
  cf.br ^then(%one : i32)
}`;

const NAMES = [
  "t.new",
  "arith.addi",
  "arith.constant",
  "cf.br",
  "scf.yield",
  "scf.for",
  "func.return",
];
const WALKS = ["walk", "walkBlocks", "walkRegions"];
const KEYS = ["value", "overflowFlags", "predicate", "sym_name", "p", "operandSegmentSizes"];
const ATTRIBUTES = ["2 : i32", "1 : i64", '"nsw"', "#arith.overflow<nsw>", "array<i32: 1, 0, 1>"];

/** Each is given two operations and a value, a way to choose from a list, and any rewriter. */
const EDITS = {
  erase: ({ op, rewriter }) => (rewriter ? rewriter.eraseOp(op) : op.erase()),
  detach: ({ op }) => op.detachFromParent(),
  move: ({ op, other, rewriter }) =>
    rewriter ? rewriter.moveOpBefore(op, other) : op.moveAfter(other),
  clone: ({ op }) => op.clone(),
  insertClone: ({ op, other, rewriter }) =>
    op.clone(rewriter?.ip ?? new mlir.InsertionPoint(other)),
  create: ({ other, value, pick, rewriter }) =>
    mlir.Operation.create(pick(NAMES), {
      operands: pick([[], [value], [value, value]]),
      results: pick([undefined, [], ["i32"]]),
      successors: pick([[], [], [other.block].filter(Boolean)]),
      regions: pick([0, 0, 1]),
      ip: rewriter?.ip ?? mlir.InsertionPoint.after(other),
    }),
  appendBlock: ({ op }) => op.parent?.regions[0].appendBlock("i32"),
  replace: ({ op, value, rewriter }) => rewriter?.replaceOp(op, value),
  replaceUses: ({ op, value }) => op.results[0]?.replaceAllUsesWith(value),
  setOperand: ({ op, value }) => op.setOperand(0, value),
  setAttribute: ({ op, pick }) => op.setAttribute(pick(KEYS), pick(ATTRIBUTES)),
  removeAttribute: ({ op, pick }) => op.removeAttribute(pick(KEYS)),
  setType: ({ value }) => value.setType("i1"),
  print: ({ op }) => String(op),
  printAround: ({ op }) => [
    String(op.parent),
    String(op.block),
    op.getAsm({ printGenericOpForm: true }),
  ],
  printValue: ({ value }) => String(value),
  verify: ({ op }) => (op.parent ?? op).verify(),
  emptyBlock: ({ op, either }) =>
    op.block?.operations.toReversed().map((each) => either.eraseOp(each)),
  replaceAllUses: ({ op, value, either }) =>
    op.results[0] && either.replaceAllUsesWith(op.results[0], value),
  walkInside: ({ op, pick }) =>
    op.parent?.[pick(WALKS)](() => undefined, mlir.WalkOrder.PRE_ORDER, {
      iterator: pick(Object.values(mlir.WalkIterator)),
      filter: pick(["trait:Pure", "interface:LoopLikeOpInterface", undefined]),
    }),
  addArgument: ({ op }) => op.block?.addArgument("i32"),
  eraseArgument: ({ op }) => op.block?.eraseArgument(0),
  setOperands: ({ op, value, pick }) => op.setOperands(pick([[], [value], [[value], [], [value]]])),
  createBlock: ({ op, either }) => op.block && either.createBlock(op.block, ["i32"]),
  splitBlock: ({ op, either }) => op.block && either.splitBlock(op.block, op),
  eraseBlock: ({ op, either }) => op.block && either.eraseBlock(op.block),
  inlineBlock: ({ op, other, value, either }) =>
    op.block &&
    either.inlineBlockBefore(
      op.block,
      other,
      op.block.arguments.map(() => value),
    ),
  mergeBlocks: ({ op, other, either }) =>
    op.block && other.block && either.mergeBlocks(op.block, other.block),
  inlineRegion: ({ op, other, either }) =>
    op.regions[0] && other.block && either.inlineRegionBefore(op.regions[0], other.block),
  dominates: ({ op, other }) => new mlir.DominanceInfo().dominates(op, other),
  postDominates: ({ op, other }) => new mlir.PostDominanceInfo().postDominates(op, other),
  symbolUses: ({ op, other }) => mlir.SymbolTable.getSymbolUses(op, other),
  lookUp: ({ op }) => mlir.SymbolTable.lookupNearestSymbolFrom(op, "f"),
};

/** What each callback does, in turn. Most do nothing. */
function planOf() {
  const edit = fc.record({
    name: fc.constantFrom(...Object.keys(EDITS)),
    choices: fc.array(fc.nat(99), { minLength: 8, maxLength: 8 }),
  });
  const turn = fc.oneof(fc.constant([]), fc.array(edit, { maxLength: 2 }));
  return fc.array(turn, { maxLength: 12, size: "max" });
}

/** Returns the kind of problem that `work` ends in. Anything but an MLIRError is a fault of ours. */
function outcomeOf(work) {
  try {
    work();
    return "result";
  } catch (error) {
    if (!(error instanceof mlir.MLIRError)) throw error;
    expect(error.problem.message).not.toBe("");
    return error.problem.kind;
  }
}

/** `start` gets the module, and a callback that makes the next edits and says if there were any. */
async function checkRandomEdits(settings, start) {
  const outcomes = new Set();
  const property = fc.property(planOf(), settings, (turns, chosen) => {
    const module = mlir.Module.parse(IR);
    const operations = [];
    module.operation.walk((op) => void operations.push(op));
    const values = operations.flatMap((op) => [...op.results, ...op.operands]);
    let turn = 0;
    const act = (current, rewriter) => {
      const edits = turns[turn++] ?? [];
      for (const { name, choices } of edits) {
        let next = 0;
        const pick = (list) => list[choices[next++] % list.length];
        const anyOperation = () => pick([current, current, current, ...operations]);
        const [op, other, value] = [anyOperation(), anyOperation(), pick(values)];
        outcomeOf(() => {
          const either = rewriter ?? new mlir.IRRewriter(module.context);
          const made = EDITS[name]({ op, other, value, pick, rewriter, either });
          if (made instanceof mlir.Operation) operations.push(made);
        });
      }
      return edits.length > 0;
    };
    outcomes.add(outcomeOf(() => start(module, act, chosen)));
    outcomeOf(() => module.operation.verify());
    expect(String(module)).toContain("module");
    module.dispose();
  });
  // A crash takes the engine with it, so no smaller case could be tried.
  await fc.assert(property, { ...propertyOptions, endOnFailure: true });
  expect([...outcomes]).toEqual(expect.arrayContaining(["result", "hazard"]));
}

test("random edits in a walk end in a result or a named error", () => {
  const traversal = fc.tuple(
    fc.constantFrom(...WALKS),
    fc.constantFrom(...Object.values(mlir.WalkOrder)),
    fc.constantFrom(...Object.values(mlir.WalkIterator)),
  );
  return checkRandomEdits(traversal, (module, act, [walk, order, iterator]) => {
    const operationAt = (node) => (node instanceof mlir.Operation ? node : node.owner);
    module.operation[walk]((node) => void act(operationAt(node)), order, { iterator });
  });
});

const DRIVERS = {
  greedy: (module, patterns, options) =>
    mlir.applyPatternsAndFoldGreedily(module, patterns, {}, options),
  walk: mlir.walkAndApplyPatterns,
};
const ROOTS = ["arith.addi", "arith.cmpi", "cf.br", "scf.if", "scf.for", "scf.yield", "t.effect"];

test.each(
  Object.keys(DRIVERS).flatMap((driver) => [
    [driver, false],
    [driver, true],
  ]),
)("so do those under the %s driver, with the checks %s", (driver, check) =>
  checkRandomEdits(fc.boolean(), (module, act, canonicalizes) => {
    const patterns = new mlir.RewritePatternSet();
    for (const name of ROOTS) patterns.add(name, (op, rewriter) => !act(op, rewriter));
    if (canonicalizes) patterns.addCanonicalization();
    DRIVERS[driver](module, patterns.freeze(), { check });
  }),
);

test.each([false, true])("and those in a conversion, with the checks %s", async (check) => {
  await mlir.loadPasses();
  await checkRandomEdits(fc.boolean(), (module, act, isFull) => {
    const patterns = new mlir.RewritePatternSet();
    for (const name of ROOTS)
      patterns.addConversion(name, (op, _adaptor, _converter, rewriter) => !act(op, rewriter));
    const target = new mlir.ConversionTarget().addLegalOp("t.new", "builtin.module", "func.func");
    const apply = isFull ? mlir.applyFullConversion : mlir.applyPartialConversion;
    apply(module, target, patterns.freeze(), { check });
  });
});
