import { expect, test } from "vitest";
import { MLIRError, Module, PassManager } from "../../web/index.js";
import { readCase } from "../support/engine.js";

const FUNCTIONS = readCase("walk/two-functions.mlir");

test("a pass manager runs on any number of modules", () => {
  const manager = PassManager.parse("builtin.module(func.func(canonicalize))");
  for (const module of [Module.parse(FUNCTIONS), Module.parse(FUNCTIONS)]) {
    manager.run(module.operation);
    expect(String(module)).toContain("arith.constant 42");
  }
});

test("it is built up by add, and prints as its pipeline", () => {
  const manager = new PassManager("func.func");
  manager.add("cse");
  manager.add("sccp,symbol-dce");
  expect(String(manager)).toBe("func.func(cse,sccp,symbol-dce)");
  expect(() => manager.add("cze")).toThrow(/'cze' does not refer to a registered pass/);
  expect(String(new PassManager())).toBe("any()");
});

test("handles of what was kept stay good, and the others say that a pass erased them", () => {
  const module = Module.parse(FUNCTIONS);
  const [double] = module.body.operations;
  const [, sum] = double.regions[0].blocks[0].operations;
  PassManager.parse("func.func(canonicalize)").run(double);
  expect(double.regions[0].blocks[0].operations.map(({ name }) => name)).toEqual([
    "arith.constant",
    "func.return",
  ]);
  expect(() => sum.operands).toThrow(/erased by a pass/);
});

test("a failure is an MLIRError at its place, and the module is still usable", () => {
  const module = Module.parse(readCase("passes/cannot-legalize.mlir"));
  const run = () => PassManager.parse("builtin.module(func.func(tosa-to-linalg))").run(module);
  expect(run).toThrow(MLIRError);
  expect(run).toThrow(/^2:8: failed to legalize operation 'tosa.add'/);
  expect(String(module)).toContain("tosa.add");
});

test("the verifier can be switched off", () => {
  const manager = PassManager.parse("any(canonicalize{region-simplify=aggressive})");
  const parse = () => Module.parse(readCase("faults/merged-landing-pads.mlir"));
  expect(() => manager.run(parse())).toThrow(/llvm.invoke/);
  manager.enableVerifier(false);
  expect(manager.run(parse())).toEqual([]);
});

test("it is refused inside a walk, and on the wrong operation", () => {
  const module = Module.parse(FUNCTIONS);
  const manager = PassManager.parse("builtin.module(cse)");
  expect(() => module.operation.walk(() => void manager.run(module))).toThrow(/while a walk/);
  expect(() => manager.run(module.body.operations[0])).toThrow(/can't run 'builtin.module'/);
});
