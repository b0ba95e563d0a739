import { inspect } from "node:util";
import { afterAll, describe, expect, test } from "vitest";
import * as m from "../../web/index.js";
import { runWalk } from "../support/engine.js";

const module = m.Module.create();
const { context } = module;
afterAll(() => module.dispose());
const type = (text) => m.Type.parse(text, context);
const attribute = (text) => m.Attribute.parse(text, context);
const [f32, i8, dynamic] = [type("f32"), type("i8"), m.ShapedType.getDynamicSize()];

describe("types", () => {
  test.each([
    [
      "ui8",
      "IntegerType",
      () => m.IntegerType.getUnsigned(8, context),
      { width: 8, isUnsigned: true, isSigned: false },
    ],
    [
      "si3",
      "IntegerType",
      () => m.IntegerType.getSigned(3, context),
      { isSigned: true, isSignless: false },
    ],
    ["bf16", "BF16Type", () => m.BF16Type.get(context), { width: 16, shape: undefined }],
    ["index", "IndexType", () => m.IndexType.get(context), { width: undefined }],
    ["complex<f32>", "ComplexType", () => m.ComplexType.get(f32), { elementType: f32 }],
    ["tuple<f32, i8>", "TupleType", () => m.TupleType.getTuple([f32, "i8"]), { types: [f32, i8] }],
    [
      "(i8) -> ((f32) -> ())",
      "FunctionType",
      () => m.FunctionType.get([i8], ["(f32) -> ()"]),
      { inputs: [i8] },
    ],
    [
      "vector<2x[4]xf32>",
      "VectorType",
      () => m.VectorType.get([2, 4], f32, { scalable: [false, true] }),
      { scalableDims: [false, true] },
    ],
    [
      "tensor<0x?xf32>",
      "RankedTensorType",
      () => m.RankedTensorType.get([0, dynamic], f32),
      { shape: [0, dynamic], rank: 2, hasStaticShape: false },
    ],
    [
      "tensor<f32>",
      "RankedTensorType",
      () => m.RankedTensorType.get([], f32),
      { shape: [], hasRank: true, hasStaticShape: true },
    ],
    [
      "tensor<*xi8>",
      "UnrankedTensorType",
      () => m.UnrankedTensorType.get(i8),
      { hasRank: false, elementType: i8 },
    ],
    [
      "memref<4xi8, strided<[2]>, 3>",
      "MemRefType",
      () => m.MemRefType.get([4], i8, { layout: "strided<[2]>", memorySpace: "3" }),
      { memorySpace: attribute("3") },
    ],
  ])("%s is made, recognized and taken apart", (text, name, make, parts) => {
    const made = make();
    expect(made).toBe(type(text));
    expect([made instanceof m[name], made instanceof m.NoneType]).toEqual([true, false]);
    for (const [key, value] of Object.entries(parts)) expect(made[key], key).toEqual(value);
  });

  test.each([
    [() => m.RankedTensorType.get([-1], f32), /getDynamicSize/],
    [() => m.VectorType.get([dynamic], f32), m.MLIRError],
    [() => m.MemRefType.get([1], f32, { space: "1" }), /no "space"; it has layout, memorySpace/],
    [() => m.IndexType.get(), /module.context/],
  ])("a wrong one is refused: %s", (make, error) => expect(make).toThrow(error));
});

describe("attributes", () => {
  test.each([
    ["tensor<2x2xi8>", [1, -2, 3, 4]],
    ["tensor<2xui64>", [2n ** 64n - 1n, 0]],
    ["vector<3xi1>", [true, false, true]],
    ["tensor<4xf32>", [0.5, -0, -Infinity, NaN]],
    [
      "tensor<2xcomplex<f64>>",
      [
        [1, 2],
        [0.1, Infinity],
      ],
    ],
    ["tensor<3xindex>", [7, 7, 7]],
    ["tensor<f64>", [1e300]],
    ["tensor<0x2xf64>", []],
    ["tensor<2x!my.text>", ['a"b', ""]],
  ])("the elements of a %s come back as they went in", (shaped, values) => {
    const dense = m.DenseElementsAttr.get(type(shaped), values);
    expect([dense.elements, dense.type, dense instanceof m.DenseElementsAttr]).toEqual([
      values,
      type(shaped),
      true,
    ]);
  });

  test("a splat of any size is read without its elements", () => {
    const splat = m.DenseElementsAttr.getSplat(type("tensor<100000x100000xf32>"), 2);
    expect([splat.isSplat, splat.splatValue]).toEqual([true, 2]);
  });

  const [d0, s0] = [m.AffineDimExpr.get(0), m.AffineSymbolExpr.get(0)];
  test.each([
    ["array<i32: 1, 1>", "DenseI32ArrayAttr", [[1, 1], context], { elements: [1, 1] }],
    ["array<i1>", "DenseBoolArrayAttr", [[], context], { elements: [] }],
    ["[unit, 1 : i8]", "ArrayAttr", [["unit", m.IntegerAttr.get(i8, 1)]], { kind: "array" }],
    ['{"a b" = true}', "DictAttr", [{ "a b": attribute("true") }], { kind: "dictionary" }],
    ['@a::@"b c"', "SymbolRefAttr", [["a", "b c"], context], { path: ["a", "b c"] }],
    ["0xFF800000 : f32", "FloatAttr", [f32, -Infinity], { value: -Infinity }],
    ["1 : index", "IntegerAttr", ["index", 1, context], { value: 1 }],
    [
      "affine_map<(d0)[s0] -> (d0 * 2 + s0, -1)>",
      "AffineMap",
      [1, 1, [d0.mul(2).add(s0), -1], context],
      { dimCount: 1, symbolCount: 1, results: [d0.mul(2).add(s0), m.AffineConstantExpr.get(-1)] },
    ],
  ])("%s is made, recognized and taken apart", (text, name, values, parts) => {
    const made = m[name].get(...values);
    expect(made).toBe(attribute(text));
    expect([made instanceof m[name], made instanceof m.StringAttr]).toEqual([true, false]);
    for (const [key, value] of Object.entries(parts)) expect(made[key], key).toEqual(value);
  });

  test("locations nest", () => {
    const file = m.Location.file("a.py", 3, 4, context);
    const named = m.Location.name("x", file);
    expect(String(m.Location.callsite(named, file))).toBe(
      'loc(callsite("x"("a.py":3:4) at "a.py":3:4))',
    );
    expect([named.filename, named.line, named.column]).toEqual(["a.py", 3, 4]);
  });

  test.each([
    [() => m.DenseElementsAttr.get(type("tensor<2xi8>"), [1]), /has 2 element/],
    [() => m.DenseElementsAttr.get(type("tensor<1xi8>"), [0.5]), /0.5 is not a value of i8/],
    [() => m.FloatAttr.get(i8, 1), /not a float type/],
    [() => m.IntegerAttr.get("index", 1), /IntegerAttr.get cannot tell which module/],
  ])("a wrong one is refused: %s", (make, error) => expect(make).toThrow(error));
});

describe("mistakes are named", () => {
  test.each([
    [() => m.Operation.create("a.b", { context, result: ["i8"] }), /no "result"; it has results/],
    [
      () => module.operation.walk(() => undefined, m.WalkOrder.PREORDER),
      /no PREORDER; it has PRE_ORDER/,
    ],
    [
      () => m.walkWithFilter(module.operation, ["builtin.modul"], () => undefined),
      /nearest is 'builtin.module'/,
    ],
  ])("%s", (mistake, error) => expect(mistake).toThrow(error));

  test("Node shows a handle as its text", () => {
    expect(inspect([module.operation, f32])).toMatch(/^\[\s*module \{\s*\},\s*f32\s*\]$/);
  });

  test.each([
    ["root.wlak(() => {})", "wlak is not a function; did you mean walk?"],
    ["[root].map((op) => op.get_asm())", "get_asm is not a function; did you mean getAsm?"],
    ["root.regions()", "regions is a property"],
  ])("in a script: %s", async (line, message) => {
    const source = `export default (root) => {\n  ${line};\n};`;
    const { problems } = await runWalk("", { script: { name: "a.js", source } });
    expect(problems).toMatchObject([
      { message: expect.stringContaining(message), place: { line: 2 } },
    ]);
  });

  test("a script need not name its context", async () => {
    const source = 'export default (root, mlir) => console.log(mlir.IntegerAttr.get("index", 1));';
    const { logs } = await runWalk("", { script: { name: "a.js", source } });
    expect(logs.map(({ message }) => message)).toEqual(["1 : index"]);
  });
});
