// Dialects that a Scenario adds, against the same dialects as native MLIR has them.

import { globSync, readFileSync } from "node:fs";
import path from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { projectRoot } from "../../scripts/lib/process.js";
import { buildTools } from "../../scripts/toolchain/tools.js";
import { llvmSource } from "../../scripts/toolchain/llvm-source.js";
import { execute, LINK_FLAG, mlirWalk, scratchFolder } from "../support/command.js";

const tools = await buildTools();
const { native, env } = tools;
const { folder, save } = scratchFolder();

const DEMO_OPT = `
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/RegionKindInterface.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "mlir/Transforms/Passes.h"
#include "dialect-decls.inc"
#define GET_OP_CLASSES
#include "op-decls.inc"
#include "dialect-defs.inc"
#define GET_OP_CLASSES
#include "op-defs.inc"

void demo::DemoDialect::initialize() {
  addOperations<
#define GET_OP_LIST
#include "op-defs.inc"
      >();
}

int main(int count, char **arguments) {
  using namespace mlir;
  registerTransformsPasses();
  DialectRegistry registry;
  registry.insert<demo::DemoDialect, arith::ArithDialect, func::FuncDialect, scf::SCFDialect>();
  return asMainReturnCode(MlirOptMain(count, arguments, "", registry));
}
`;

describe("a declared dialect, and the same one compiled natively", () => {
  const program = path.join(folder, "demo-opt");
  beforeAll(async () => {
    const [include, lib] = ["include", "lib"].map((name) => path.join(native, name));
    for (const part of ["dialect-decls", "dialect-defs", "op-decls", "op-defs"]) {
      const output = path.join(folder, `${part}.inc`);
      await execute(
        "mlir-tblgen",
        [`-gen-${part}`, `-I${include}`, "dialects/demo.td", "-o", output],
        { env },
      );
    }
    const libraries = [`-L${lib}`, `-Wl,-rpath,${lib}`, "-lMLIR", "-lLLVM", LINK_FLAG];
    const source = save("demo-opt.cpp", DEMO_OPT);
    const flags = ["-std=c++17", "-DNDEBUG", "-w", "-isystem", include, source, "-o", program];
    expect(await execute("clang++", [...flags, ...libraries], { env })).toMatchObject({
      status: 0,
      stderr: "",
    });
  }, 400_000);

  test.each(["canonicalize", "cse", "loop-invariant-code-motion", "symbol-dce"])(
    "agree on %s",
    async (pass) => {
      const native = await execute(program, ["dialects/demo.mlir", `--${pass}`]);
      const untouched = await execute(program, ["dialects/demo.mlir"]);
      expect(native).toMatchObject({ status: 0, stderr: "" });
      expect(native.stdout).not.toBe(untouched.stdout);
      const declared = await mlirWalk(
        `opt dialects/demo.mlir --dialect dialects/demo.td --${pass}`,
      );
      expect(declared.stdout).toBe(native.stdout);
    },
  );
});

describe("Toy", async () => {
  const top = path.join(await llvmSource(tools), "mlir/test/Examples/Toy");
  // These are the pipelines that toyc builds for its flags.
  const optimize = "inline,toy.func(canonicalize,toy-shape-inference,canonicalize,cse)";
  const lower = `${optimize},toy-to-affine,func.func(canonicalize,cse)`;
  const fuse = `${lower},func.func(affine-loop-fusion,affine-scalrep)`;
  const PIPELINES = {
    "-emit=mlir": "",
    "-emit=mlir -opt": optimize,
    "-emit=mlir-affine": lower,
    "-emit=mlir-affine -opt": fuse,
    "-emit=llvm -opt": `${fuse},toy-to-llvm`,
  };
  const runs = globSync("*/*.mlir", { cwd: top }).flatMap((name) =>
    Array.from(
      readFileSync(path.join(top, name), "utf8").matchAll(
        /RUN: (not )?toyc-ch\d %s (-emit=\S+(?: -opt)?)(.*)/g,
      ),
      ([, not, flags, rest]) => [name, flags, not !== undefined, rest],
    ),
  );

  test("has its tests found", () => expect(runs.length).toBeGreaterThanOrEqual(19));

  test.each(runs)("passes %s with %s", async (name, flags, mustFail, rest) => {
    const file = path.join(top, name);
    const pipeline = `--pass-pipeline=builtin.module(${PIPELINES[flags]})`;
    const { status, stdout, stderr } = await mlirWalk(["opt", file, "--dialect", "toy", pipeline]);
    expect(status, stderr).toBe(mustFail ? 1 : 0);
    if (mustFail) return expect(stderr).toContain("'toy.print' op requires zero results");
    if (!rest.includes("FileCheck")) return expect(stdout).toContain("llvm.call @printf");
    const prefixes = rest.match(/--check-prefix=\w+/) ?? [];
    const checked = await execute("FileCheck", [file, ...prefixes], { input: stdout });
    expect(checked).toMatchObject({ status: 0, stderr: "" });
  });

  test("is lowered by the example's script exactly as by its own pass", async () => {
    const [ir, script] = ["toy-transpose.mlir", "toy-to-loops.js"].map((name) =>
      path.join(projectRoot, "web/lessons/examples", name),
    );
    const own = await mlirWalk(["opt", ir, "--dialect", "toy", "--toy-to-affine"]);
    const scripted = await mlirWalk([
      "rewrite",
      ir,
      "--dialect",
      "toy",
      "--driver",
      "conversion",
      "--check",
      "--patterns",
      script,
    ]);
    expect(own.stdout).toContain("affine.for");
    expect({ ...scripted, stdout: scripted.stdout.trim() }).toEqual({
      ...own,
      stdout: own.stdout.trim(),
    });
  });
});
