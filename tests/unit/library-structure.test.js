import { beforeEach, describe, expect, test } from "vitest";
import * as mlir from "../../web/index.js";

const { HazardError, InsertionPoint, IRMapping, IRRewriter, Module, Operation, SymbolTable } = mlir;

const TEXT = `
func.func @f(%x: i32, %n: index) -> i32 {
  %sum = arith.addi %x, %x : i32
  %r = scf.execute_region -> i32 {
    %square = arith.muli %sum, %sum : i32
    scf.yield %square : i32
  }
  %again = call @f(%r, %n) : (i32, index) -> i32
  return %again : i32
}
module @inner { func.func private @g() }`;

let module, f, entry, sum, holder, call, end;
beforeEach(() => {
  module = Module.parse(TEXT);
  [f] = module.body.operations;
  [entry] = f.regions[0].blocks;
  [sum, holder, call, end] = entry.operations;
  return () => module.dispose();
});
const names = (block) => block.operations.map(({ name }) => name);

/** Each runs `edit` with a rewriter of its kind, which stands before the region's holder. */
const REWRITERS = {
  "outside a pattern": (edit) => edit(new IRRewriter(holder)),
  "in a pattern": (edit) => {
    const patterns = new mlir.RewritePatternSet().add(
      holder.name,
      (_op, rewriter) => void edit(rewriter),
    );
    const config = { enableFolding: false, regionSimplificationLevel: "disabled" };
    mlir.applyPatternsAndFoldGreedily(module, patterns.freeze(), config, { check: true });
  },
};

describe.each(Object.entries(REWRITERS))("%s", (_where, withRewriter) => {
  test("a block is inlined", () => {
    withRewriter((rewriter) => {
      const [body] = holder.regions[0].blocks;
      const { terminator } = body;
      rewriter.inlineBlockBefore(body, holder);
      rewriter.replaceOp(holder, [...terminator.operands]);
      rewriter.eraseOp(terminator);
    });
    expect(names(entry)).toEqual(["arith.addi", "arith.muli", "func.call", "func.return"]);
    module.operation.verify();
  });

  test("a region becomes part of the control-flow graph", () => {
    withRewriter((rewriter) => {
      const [body] = holder.regions[0].blocks;
      const rest = rewriter.splitBlock(entry, holder);
      const joined = rewriter.createBlock(rest, ["i32"]);
      rewriter.mergeBlocks(rest, joined);
      rewriter.inlineRegionBefore(holder.regions[0], joined);
      rewriter.ip = new InsertionPoint(entry);
      rewriter.create("cf.br", { successors: [body] });
      const { terminator } = body;
      rewriter.ip = new InsertionPoint(terminator);
      rewriter.create("cf.br", { successors: [joined], operands: terminator.operands });
      rewriter.eraseOp(terminator);
      rewriter.replaceOp(holder, joined.arguments);
    });
    expect(f.regions[0].blocks.map(names)).toEqual([
      ["arith.addi", "cf.br"],
      ["arith.muli", "cf.br"],
      ["func.call", "func.return"],
    ]);
    module.operation.verify();
  });

  test.each([
    [
      "erasing a block whose values are used",
      (rewriter) => rewriter.eraseBlock(rewriter.splitBlock(entry, end) && entry),
    ],
    [
      "inlining a block into itself",
      (rewriter) => rewriter.inlineBlockBefore(entry, sum, entry.arguments),
    ],
    [
      "inlining with too many values",
      (rewriter) => rewriter.inlineBlockBefore(holder.regions[0].blocks[0], holder, [sum.result]),
    ],
  ])("%s is a hazard", (_what, edit) => expect(() => withRewriter(edit)).toThrow(HazardError));
});

test("arguments and operands come and go, unless they are used", () => {
  const added = entry.insertArgument(
    0,
    "f32",
    mlir.Location.name("mine", undefined, module.context),
  );
  end.insertOperands(0, [added]);
  expect([added.index, String(added.location), end.operands.length]).toEqual([0, 'loc("mine")', 2]);
  expect(() => entry.eraseArgument(0)).toThrow(HazardError);
  end.eraseOperand(0);
  entry.eraseArgument(0);
  expect(() => added.type).toThrow(/erased/);
  module.operation.verify();
});

test("a copy uses what the mapping says, and adds to it", () => {
  const mapping = new IRMapping();
  mapping.map(sum.result, entry.arguments[0]);
  const copy = holder.clone(new InsertionPoint(call), mapping);
  const [square] = holder.regions[0].blocks[0].operations;
  expect([...mapping.lookup(square).operands]).toEqual([entry.arguments[0], entry.arguments[0]]);
  expect(call.clone(new InsertionPoint(end), mapping).operands[0]).toBe(copy.result);
  module.operation.verify();
});

test("operand segments are worked out, or given as arrays", () => {
  const [, size] = entry.arguments;
  for (const operands of [[size], [[size], []]]) {
    const made = Operation.create("memref.alloc", {
      operands,
      results: ["memref<?xf32>"],
      ip: new InsertionPoint(end),
    });
    expect(made.attributes.operandSegmentSizes.elements).toEqual([1, 0]);
  }
  module.operation.verify();
});

test("symbols are looked up, and their users found", () => {
  const table = new SymbolTable(module.operation);
  expect(SymbolTable.lookupNearestSymbolFrom(call, call.attributes.callee)).toBe(f);
  expect([table.lookup(["inner", "g"]).name, table.lookup("g")]).toEqual(["func.func", undefined]);
  expect(SymbolTable.getSymbolUses(f)).toEqual([call]);
  expect(() => new SymbolTable(f).lookup("x")).toThrow(/not a symbol table/);
});

test("dominance follows the IR as it changes", () => {
  const [before, after] = [new mlir.DominanceInfo(), new mlir.PostDominanceInfo()];
  expect([
    before.dominates(sum, call),
    before.properlyDominates(call.result, call),
    after.postDominates(end, sum),
  ]).toEqual([true, false, true]);
  sum.moveAfter(call);
  expect(before.dominates(sum, call)).toBe(false);
});

test("as in Python, nothing is inserted after a terminator", () => {
  expect([sum.operation, sum.opview]).toEqual([sum, sum]);
  expect(() => sum.clone(new InsertionPoint(entry))).toThrow(/after 'func.return'/);
  expect(() => InsertionPoint.atBlockTerminator(module.body)).toThrow(/no terminator/);
  expect(InsertionPoint.atBlockTerminator(entry).anchor).toBe(end);
});
