// No call of the library may corrupt the engine, or make a later answer wrong.

import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import createCore from "../../build/wasm/core.js";
import { InsertionPoint, Module, Operation } from "../../web/index.js";
import { loadEngine } from "../../web/mlir/load.js";
import { readCase, runRewrite, runWalk } from "../support/engine.js";
import { NESTINGS } from "../support/large.js";

describe("attributes", () => {
  test("the properties of an unregistered operation are read, set and removed", () => {
    using module = Module.parse('"t.a"() <{p = 1, q = 2}> {r = 3} : () -> ()');
    const [op] = module.body.operations;
    expect(Object.keys(op.attributes)).toEqual(["p", "q", "r"]);
    expect(String(op.attributes.q)).toBe("2 : i64");
    op.setAttribute("q", "4");
    op.removeAttribute("p");
    expect(String(op)).toBe('"t.a"() <{q = 4 : i64}> {r = 3 : i64} : () -> ()');
    op.removeAttribute("q");
    expect(String(op)).toBe('"t.a"() {r = 3 : i64} : () -> ()');
  });

  test("an inherent one refuses a value of another kind, and gets its default back", () => {
    using module = Module.parse(readCase("rewrite/add.mlir"));
    const before = String(module);
    const [sum] = module.body.operations[0].regions[0].blocks[0].operations;
    expect(() => sum.setAttribute("overflowFlags", '"nsw"')).toThrow(
      /'overflowFlags'.*cannot hold/,
    );
    sum.setAttribute("overflowFlags", "#arith.overflow<nsw>");
    expect(String(module)).toContain("overflow<nsw>");
    sum.removeAttribute("overflowFlags");
    expect(String(module)).toBe(before);
  });
});

describe("a selector does not take a new operation for an erased one at its address", () => {
  /** Walks, and at line 3 erases the first operation and appends one of its size. */
  function visitsWith(filter) {
    using module = Module.parse(`
      "t.old"() ({ "t.x"() : () -> () }) : () -> ()
      "t.x"() : () -> ()
      "t.end"() : () -> ()`);
    const [old, trigger] = module.body.operations;
    const visits = [];
    const callback = (op) => {
      visits.push(`${op.name} in ${op.parent.name}`);
      if (op !== trigger) return;
      old.erase();
      const ip = new InsertionPoint(module.body);
      const block = Operation.create("t.new", { regions: 1, ip }).regions[0].appendBlock();
      Operation.create("t.y", { ip: new InsertionPoint(block) });
    };
    module.operation.walk(callback, "post", { filter: `${filter}, line:3` });
    return visits;
  }

  test.each([
    ["in:t.old", ["t.x in t.old", "t.x in builtin.module"]],
    ["t.old#1", ["t.old in builtin.module", "t.x in builtin.module"]],
    ["t.x#1", ["t.x in t.old", "t.x in builtin.module"]],
  ])("%s", (filter, visits) => expect(visitsWith(filter)).toEqual(visits));
});

test.each(["generic regions", "types", "attributes", "locations"])(
  "bytecode keeps to the limit on nested %s",
  (kind) => {
    const bytecode = (depth) =>
      execFileSync("mlir-opt", ["--allow-unregistered-dialect", "--emit-bytecode"], {
        input: NESTINGS[kind](depth),
      });
    Module.parse(bytecode(100)).dispose();
    expect(() => Module.parse(bytecode(1100))).toThrow("limit of 1024 levels");
  },
);

test("a script's PDLL finds its includes whatever has run before", async () => {
  const ir = readCase("rewrite/add.mlir");
  const pdll = '#include "mlir/Dialect/Arith/IR/ArithOps.td"\nPattern => erase op<arith.subi>;';
  const source = `export default (root, mlir) => {
    const set = new mlir.RewritePatternSet().addPDL(mlir.PDLModule.fromPDLL(${JSON.stringify(pdll)}));
    mlir.walkAndApplyPatterns(root, set.freeze());
  };`;
  // This one does not look as if it used PDLL.
  const disguised = source
    .replace("fromPDLL", "fromPD\\u004CL")
    .replace("#include", "#inc\\x6cude");
  const problemsOfBoth = async () => [
    (await runWalk(ir, { script: { source: disguised } })).problems,
    (await runWalk(ir, { script: { source } })).problems,
  ];
  const first = await problemsOfBoth();
  expect(first[1]).toEqual([]);
  await runRewrite(ir, { patterns: [{ name: "p.pdll", language: "pdll", source: pdll }] });
  expect(await problemsOfBoth()).toEqual(first);
});

test("an engine that cannot be instantiated is an error, and not a wait without end", async () => {
  // A module that imports the function "b" of "x", which nobody gives it.
  const bytes = Buffer.from("0061736d01000000010401600000020701017801620000", "hex");
  await expect(
    loadEngine({ create: createCore, compiled: new WebAssembly.Module(bytes) }),
  ).rejects.toThrow(/import/i);
});
