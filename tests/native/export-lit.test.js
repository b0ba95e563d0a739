import { expect, test } from "vitest";
import { buildTools } from "../../scripts/toolchain/tools.js";
import { execute, scratchFolder } from "../support/command.js";
import { readCase } from "../support/engine.js";
import { AWKWARD, BLOCKS, exported, FUNCTIONS } from "./export-support.js";

const { env } = await buildTools();

const { save } = scratchFolder();

/** As lit does: every RUN line before the first `END.`, in a shell with pipefail. */
function runAsLit(text, change = (command) => command) {
  const commands = [...text.split(/END\.$/m)[0].matchAll(/RUN:(.*)/g)].map(([, command]) =>
    change(command).replaceAll("%s", save("test.mlir", text)),
  );
  expect(commands).toHaveLength(1);
  return execute("bash", ["-o", "pipefail", "-c", commands[0]], { env: env });
}

const RESOURCES = `#map = affine_map<(d0) -> (d0 + 1)>
func.func @f() -> tensor<1xi32> attributes {map = #map} {
  %dead = arith.constant 1 : i32
  %kept = arith.constant dense_resource<blob> : tensor<1xi32>
  return %kept : tensor<1xi32>
}
{-# dialect_resources: {builtin: {blob: "0x0400000001000000"}} #-}`;

const TWO_PATTERNS = `func.func @f(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %two = arith.addi %one, %one : i32
  %a = arith.addi %x, %one : i32
  %b = arith.addi %a, %two : i32
  return %b : i32
}`;

const withoutPass = (command) => command.replace(/ --(canonicalize|pass-pipeline)(="[^"]*")?/, "");

test.each([
  ["the pass's own options", FUNCTIONS, { topDown: true, regionSimplify: "normal" }],
  ["the driver's defaults", BLOCKS, {}],
  ["limits", TWO_PATTERNS, { maxIterations: 1, maxRewrites: 1, regionSimplify: "disabled" }],
  ["folding without patterns", TWO_PATTERNS, { canonicalize: false }],
  ["a root", `${TWO_PATTERNS}\nmodule { ${TWO_PATTERNS} }`, { root: "func.func#2" }],
  ["awkward text", AWKWARD, {}],
  ["aliases and resources", RESOURCES, {}],
])("a lit test passes, and fails without the rewrite: %s", async (_, ir, settings) => {
  const rewrite = { canonicalize: true, ...settings };
  const text = await exported("lit", { ir, mode: "rewrite", rewrite });
  expect(text).toContain(ir.trim());
  expect(await runAsLit(text)).toEqual({ status: 0, stdout: "", stderr: "" });
  const without = await runAsLit(text, withoutPass);
  expect(without.status).toBe(1);
  expect(without.stderr).toMatch(/error: CHECK\S* (expected string not found|is not on the line)/);
});

test("a lit test of an endless fold says so, and asks for convergence", async () => {
  const ir = readCase("rewrite/own-operand.mlir");
  const text = await exported("lit", { ir, mode: "rewrite", rewrite: { canonicalize: true } });
  expect(text).toMatch(/^\/\/ RUN: .* test-convergence"\n/);
  expect(text).toContain("// ENDLESS, line 2 of the IR");
});
