import path from "node:path";
import { expect, test } from "vitest";
import { buildTools } from "../../scripts/toolchain/tools.js";
import { llvmSource } from "../../scripts/toolchain/llvm-source.js";
import { compareTests } from "../support/pass-agreement.js";

const tools = await buildTools();
const top = path.join(await llvmSource(tools), "mlir/test");

/** Between them they have each driver, each kind of pipeline, and the flags that tests rely on. */
const SAMPLE = [
  "Conversion/ArithToSPIRV/fast-math.mlir",
  "Conversion/FuncToLLVM/convert-funcs.mlir",
  "Conversion/MemRefToLLVM/convert-alloca-scope.mlir",
  "Conversion/SCFToControlFlow/convert-to-cfg.mlir",
  "Conversion/TosaToLinalg/tosa-to-linalg-pipeline.mlir",
  "Dialect/Bufferization/Transforms/one-shot-bufferize-partial.mlir",
  "Dialect/IRDL/test-cmath.mlir",
  "Dialect/Linalg/decompose-pack.mlir",
  "Dialect/Linalg/transform-op-generalize.mlir",
  "Dialect/MemRef/mem2reg.mlir",
  "Dialect/SparseTensor/dense.mlir",
  "Pass/run-reproducer.mlir",
  "Transforms/inlining-recursive.mlir",
  "Transforms/print-op-graph.mlir",
];

test("a sample of MLIR's own tests passes with mlir-walk opt, traced or not", async () => {
  const results = await compareTests(top, SAMPLE, tools);
  expect([...new Set(results.map(({ name }) => name.split(":")[0]))]).toEqual(SAMPLE);
  expect(results.filter(({ untraced, traced }) => untraced ?? traced)).toEqual([]);
}, 600_000);
