import { beforeEach, describe, expect, test } from "vitest";
import * as mlir from "../../web/index.js";
import { getBytesInUse } from "../../web/mlir/index.js";
import { readCase } from "../support/engine.js";

const { Module, Operation, InsertionPoint, WalkOrder, WalkResult, WalkIterator, walkWithFilter } =
  mlir;

let module;
beforeEach(() => {
  module = Module.parse(readCase("walk/two-functions.mlir"));
  return () => module.dispose();
});

function find(name, root = module.operation) {
  let found;
  walkWithFilter(root, [name], (op) => ((found = op), WalkResult.INTERRUPT));
  return found;
}

function names(walk) {
  const seen = [];
  walk((op) => void seen.push(op.name.split(".")[1]));
  return seen.join(" ");
}

describe("parsing", () => {
  test("throws the diagnostics, with their places", () => {
    expect(() => Module.parse("func.func @f() -> i32 {\n  return %x : i32\n}")).toThrow(
      "2:10: use of undeclared SSA value name",
    );
    expect(() => Module.parse(readCase("paste/located-error.txt"))).toThrow(
      /^2:3: .*model.py:120:8/,
    );
    expect(() => Module.parse(42)).toThrow("Expected a string or a Uint8Array, got 42");
  });

  test("takes text as it is pasted", () => {
    using pasted = Module.parse(readCase("paste/windows.txt"));
    expect(String(pasted)).toBe(String(module));
  });

  test("can leave verification for later", () => {
    using invalid = Module.parse(readCase("paste/located-error.txt"), { verify: false });
    expect(() => invalid.operation.verify()).toThrow(mlir.MLIRError);
  });

  test("gives the memory back on dispose", () => {
    const cycle = () => Module.parse(readCase("walk/nested-loops.mlir")).dispose();
    cycle();
    const before = getBytesInUse();
    for (let round = 0; round < 50; round++) cycle();
    expect(getBytesInUse() - before).toBeLessThan(1000);
  });
});

test("navigates operations, values and attributes, with one object for each", () => {
  const add = find("arith.addi");
  const constant = add.operands[0].owner;
  expect(constant).toBe(add.previousSibling);
  expect([add.line, add.index, String(add.result.type)]).toEqual([4, 1, "i32"]);
  expect(
    constant.result.uses.map(({ owner, operandNumber }) => [owner === add, operandNumber]).sort(),
  ).toEqual([
    [true, 0],
    [true, 1],
  ]);
  expect(constant.attributes.value).toBe(mlir.IntegerAttr.get(add.result.type, 21));
  expect(add.parent.attributes.sym_name.value).toBe("double");
  expect(add.block.region.owner.parent).toBe(module.operation);
  expect(add.nextSibling.matches("trait:IsTerminator")).toBe(true);
  expect(add.getAsm({ printGenericOpForm: true })).toMatch(/^%1 = "arith.addi"\(%0, %0\)/);
});

test.each([
  ["true", true],
  ["-1 : i8", -1],
  ["255 : ui8", 255],
  ["9223372036854775807", 9223372036854775807n],
  ["0.1 : f64", 0.1],
  ["0xFF800000 : f32", -Infinity],
  ["@name", "name"],
  ["unit", undefined],
])("the attribute %s has its value", (text, value) => {
  expect(mlir.Attribute.parse(text, module.context).value).toBe(value);
});

test("string and float attributes keep their values", () => {
  const text = 'a "quoted\\" \n\0 é😀';
  expect(mlir.StringAttr.get(text, module.context).value).toBe(text);
  expect(mlir.FloatAttr.get(mlir.Type.parse("f64", module.context), 1e21).value).toBe(1e21);
});

describe("editing", () => {
  test("creates, replaces and erases", () => {
    const add = find("arith.addi");
    const product = Operation.create("arith.muli", {
      operands: add.operands,
      ip: InsertionPoint.after(add),
    });
    add.result.replaceAllUsesWith(product.result);
    add.erase();
    product.operands[1] = Operation.create("arith.constant", {
      attributes: { value: "2 : i32" },
      ip: new InsertionPoint(product),
    }).result;
    expect(module.operation.verify()).toBe(true);
    expect(String(module)).toContain("arith.muli %c21_i32, %c2_i32 : i32");
  });

  test("detaches, moves, clones and builds regions", () => {
    const [double, nothing] = module.body.operations;
    nothing.moveBefore(double);
    module.body.append(nothing.clone());
    module.body.operations[2].attributes.sym_name = '"copy"';
    double.detachFromParent();
    const box = Operation.create("demo.box", {
      regions: 1,
      ip: InsertionPoint.atBlockBegin(module.body),
    });
    box.regions[0].appendBlock("i1").append(double);
    expect(module.body.operations.map((op) => op.attributes.sym_name?.value)).toEqual([
      undefined,
      "nothing",
      "copy",
    ]);
    expect(double.parent).toBe(box);
  });

  test("refuses what would corrupt the IR", () => {
    using other = Module.create();
    const add = find("arith.addi");
    expect(() => add.erase()).toThrow(mlir.HazardError);
    expect(() => add.setOperand(2, add.result)).toThrow("has 2 operand(s)");
    expect(() => add.parent.moveBefore(add)).toThrow("into itself");
    expect(() => other.body.append(add)).toThrow("belongs to another module");
    expect(() => Operation.create("arith.adi", { context: module.context })).toThrow(
      "no operation named 'arith.adi'",
    );
    expect(() => Operation.create("arith.addi", { context: module.context })).toThrow(
      "cannot be inferred",
    );
    expect(() => add.setAttribute("x", "4 :")).toThrow("'4 :' is not an attribute");
    expect(module.operation.verify()).toBe(true);
  });

  test("a handle says what erased it", () => {
    const value = find("arith.addi").result;
    find("func.func").erase();
    expect(value.isValid).toBe(false);
    expect(() => value.type).toThrow("it was erased by erase() on 'func.func'");
    const { operation } = module;
    module.dispose();
    expect(() => operation.name).toThrow("erased by dispose()");
  });
});

describe("walking", () => {
  test("goes in the order, direction and range asked for", () => {
    const root = module.operation;
    const block = find("arith.addi").block;
    expect(names((visit) => root.walk(visit))).toBe("constant addi return func return func module");
    expect(
      names((visit) => root.walk(visit, WalkOrder.PRE_ORDER, { iterator: WalkIterator.REVERSE })),
    ).toBe("module func return func return addi constant");
    expect(names((visit) => block.walk(visit, undefined, { range: { begin: 1, end: 2 } }))).toBe(
      "addi",
    );
    expect(names((visit) => block.region.walk(visit, undefined, { filter: "arith.*" }))).toBe(
      "constant addi",
    );
    expect(names((visit) => root.walkBlocks(({ owner }) => visit(owner)))).toBe("func func module");
    expect(
      names((visit) =>
        root.walkStages((op, stage) => (stage.isAfterAllRegions ? undefined : visit(op))),
      ),
    ).toBe("module func func");
    expect(names((visit) => walkWithFilter(root, ["func.return", "no.such"], visit))).toBe(
      "return return",
    );
  });

  test.each([0, 1, true, null, "stop", Promise.resolve()])(
    "refuses a callback that returns %s",
    (result) => {
      expect(() => module.operation.walk(() => result)).toThrow(
        "returns WalkResult.ADVANCE, SKIP, INTERRUPT or nothing",
      );
    },
  );

  test.each([new Error("mine"), undefined])(
    "hands %s to the caller through nested walks",
    (thrown) => {
      let calls = 0;
      const dive = (depth) =>
        module.operation.walk(() => {
          calls++;
          if (depth === 5) throw thrown;
          dive(depth + 1);
        });
      let caught = "nothing";
      try {
        dive(1);
      } catch (error) {
        caught = error;
      }
      expect(caught).toBe(thrown);
      expect(calls).toBe(5);
      expect(module.operation.walk(() => WalkResult.INTERRUPT)).toBe(WalkResult.INTERRUPT);
    },
  );

  test("guards a callback's erasures", () => {
    const eraseFunctions = (result) =>
      walkWithFilter(
        module.operation,
        ["func.func"],
        (op) => (op.erase(), result),
        WalkOrder.PRE_ORDER,
      );
    expect(() => module.operation.walk(() => module.dispose())).toThrow("cannot be disposed while");
    expect(() => eraseFunctions(WalkResult.ADVANCE)).toThrow("in pre-order without skipping");
    eraseFunctions(WalkResult.SKIP);
    expect(module.body.operations).toEqual([]);
  });
});

test("after MLIR crashes, a new engine works", async () => {
  expect(() => Module.parse(readCase("paste/kills-mlir.txt"))).toThrow(mlir.EngineError);
  expect(() => module.operation.name).toThrow(mlir.EngineError);
  await mlir.restartEngine();
  expect(String(Module.create())).toBe("module {\n}\n");
});
