// A seeded sweep against native MLIR, over the shapes on which a narrower `size_t` would show.

import * as fc from "fast-check";
import { expect, test } from "vitest";
import { runTool } from "../../web/mlir/index.js";
import { execute } from "../support/command.js";
import "../support/engine.js";
import { propertyOptions } from "../unit/property.js";

const NEAR_POWERS = [2 ** 31, 2 ** 32].flatMap((power) => [power - 1, power, power + 1]);
const size = fc.constantFrom(0, 1, 3, "?", 65_536, 100_000, ...NEAR_POWERS);
// The count of elements has to fit 64 bits, in bytes too.
const shapes = fc.oneof(
  fc.array(size, { maxLength: 1 }),
  fc.tuple(size, fc.constantFrom(0, 1, "?", 65_536, 100_000)),
);

const typeOf = (kind, shape, rest = "") => `${kind}<${[...shape, "f32"].join("x")}${rest}>`;
const list = (shape, item) => shape.map(item).join(", ");
const fixed = (shape) => shape.map((each) => (each === "?" || each === 0 ? 2 ** 32 + 2 : each));
const sizesOf = (shape) =>
  list(
    shape.filter((each) => each === "?"),
    () => "%n",
  );
const indicesOf = (shape, at) =>
  shape.map((each, index) => `%i${index} = arith.constant ${at % each} : index`).join("\n");

/** Each gives the type of `%r`, and the operations that make it. `at` is a place in a dimension. */
const BODIES = [
  (given, at) => {
    const shape = fixed(given).map((each) => Math.min(each, given.length > 1 ? 100_000 : each));
    const type = typeOf("tensor", shape);
    const places = [0, 2 ** 32].map((first) => `[${list(shape, (each) => (at + first) % each)}]`);
    const value = shape.length > 0 ? `sparse<[${places[at % 2]}], [1.0]>` : "dense<1.0>";
    return [
      "f32",
      `%c = arith.constant ${value} : ${type}\n${indicesOf(shape, at)}
      %r = tensor.extract %c[${list(shape, (_, index) => `%i${index}`)}] : ${type}`,
    ];
  },
  (shape) => {
    const type = typeOf("tensor", fixed(shape).slice(0, 1));
    return [type, `%c = arith.constant dense<2.0> : ${type}\n%r = arith.mulf %c, %c : ${type}`];
  },
  (shape) => {
    const type = typeOf("memref", shape);
    const strided = typeOf("memref", shape, `, strided<[${list(shape, () => "?")}], offset: ?>`);
    return [
      type,
      `%a = memref.alloc(${sizesOf(shape)}) : ${type}\n%r = memref.alloc(${sizesOf(shape)}) : ${type}
      %s = memref.cast %a : ${type} to ${strided}\nmemref.copy %s, %r : ${strided} to ${type}`,
    ];
  },
  (shape, at) => {
    const type = typeOf("memref", fixed(shape).slice(0, 1));
    const indices = shape.length > 0 ? "%i0" : "";
    return [
      "f32",
      `%a = memref.alloca() : ${type}\n${indicesOf(fixed(shape), at)}\n%r = memref.load %a[${indices}] : ${type}`,
    ];
  },
  (shape) => {
    const type = typeOf("tensor", shape);
    return [
      type,
      `%e = tensor.empty(${sizesOf(shape)}) : ${type}
      %f = linalg.fill ins(%x : f32) outs(%e : ${type}) -> ${type}
      %r = linalg.add ins(%f, %f : ${type}, ${type}) outs(%e : ${type}) -> ${type}`,
    ];
  },
  (given, at) => {
    const shape = fixed(given.length > 0 ? given : [1]).slice(0, 1);
    const type = typeOf("tensor", shape);
    return [
      "vector<f32>",
      `%e = tensor.splat %x : ${type}
      %s = tensor.extract_slice %e[${at % shape[0]}] [1] [1] : ${type} to tensor<f32>
      %r = vector.transfer_read %s[], %x : tensor<f32>, vector<f32>`,
    ];
  },
  (shape, at) => {
    const [bound = 1] = fixed(shape);
    return [
      "index",
      `%r = affine.for %i = ${at % bound} to ${bound} step ${at + 1} iter_args(%sum = %n) -> index {
        %next = affine.apply affine_map<(d)[s] -> (d mod ${bound} + s floordiv ${bound})>(%i)[%n]
        affine.yield %next : index
      }`,
    ];
  },
];

const PIPELINES = [
  "--canonicalize",
  "--fold-tensor-subset-ops --sccp --int-range-optimizations",
  "--convert-elementwise-to-linalg --one-shot-bufferize=bufferize-function-boundaries --convert-linalg-to-loops --expand-strided-metadata --lower-affine",
  "--lower-affine --convert-scf-to-cf --finalize-memref-to-llvm --convert-to-llvm --canonicalize",
];

const functionOf = ([body, shape, at]) => {
  const [type, operations] = body(shape, at);
  return `func.func @f(%x: f32, %n: index) -> ${type} {\n${operations}\nreturn %r : ${type}\n}`;
};
const pieces = (
  await fc.sample(
    fc.tuple(fc.constantFrom(...BODIES), shapes, fc.constantFrom(0, 1, 67_296, ...NEAR_POWERS)),
    propertyOptions,
  )
).map(functionOf);

test.each(PIPELINES)("%s gives what native MLIR gives", async (pipeline) => {
  const flags = ["--split-input-file", ...pipeline.split(" ")];
  const input = pieces.join("\n// -----\n");
  const native = await execute("mlir-opt", flags, { input });
  const ours = runTool(input, { name: "<stdin>", flags, files: [] });
  const results = (text) => text.split("// -----");
  expect([native.status, native.stderr]).toEqual([0, ""]);
  expect(results(new TextDecoder().decode(ours.out))).toEqual(results(native.stdout));
});
