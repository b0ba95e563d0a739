import { describe, expect, test } from "vitest";
import { mlirWalk, scratchFolder } from "../support/command.js";

const { save } = scratchFolder();
const HEAD = `include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
def My_Dialect : Dialect { let name = "my"; }
`;
const ADD = `def My_AddOp : Op<My_Dialect, "add", [Pure]> {
  let arguments = (ins I32:$lhs, I32:$rhs);
  let results = (outs I32:$sum);
  let hasFolder = 1;
}`;
const ods = save("my.TD", HEAD + ADD);
const ir = save(
  "my.mlir",
  `func.func @f(%x: i32) {
  %0 = "my.add"(%x, %x) : (i32, i32) -> i32
  %1 = "my.add"(%0, %x) : (i32, i32) -> i32
  "my.other"(%0) : (i32) -> ()
  return
}`,
);
const sumsIn = ({ stdout }) => stdout.match(/my\.add/g)?.length ?? 0;

describe("a declared dialect", () => {
  test("has its traits, keeps its unknown operations, and lists what takes C++", async () => {
    expect(sumsIn(await mlirWalk(["rewrite", ir]))).toBe(2);
    const declared = await mlirWalk(["rewrite", ir, "--dialect", ods]);
    expect([declared.status, sumsIn(declared)]).toEqual([0, 1]);
    expect(declared.stderr).toContain("not in effect, as it takes C++: folders, of my.add");
  });

  test("can be included by PDLL, and by another .td file under its usual path", async () => {
    const base = save("Base.td", `#ifndef BASE\n#define BASE\n${HEAD}#endif\n`);
    const operations = save("Ops.td", `include "my/IR/Base.td"\n${ADD}`);
    const pdll = save(
      "my.pdll",
      '#include "Ops.td"\nPattern { let root = op<my.add>(x: Value, x); replace root with x; }',
    );
    const run = await mlirWalk([
      "rewrite",
      ir,
      "--dialect",
      base,
      "--dialect",
      operations,
      "--patterns",
      pdll,
    ]);
    expect([run.status, sumsIn(run)], run.stderr).toEqual([0, 0]);
  });

  test("travels in a link", async () => {
    const link = await mlirWalk(["link", "rewrite", ir, "--dialect", ods]);
    expect(sumsIn(await mlirWalk(["replay", link.stdout.trim()]))).toBe(1);
  });

  test("in IRDL is verified", async () => {
    const irdl = save(
      "my.irdl",
      "irdl.dialect @my { irdl.operation @add { %t = irdl.is f32\n irdl.results(sum: %t) } }",
    );
    const input = '%0 = "my.add"() : () -> i32';
    for (const command of ["walk", "opt"]) {
      const { status, stderr } = await mlirWalk([command, "-", "--dialect", irdl], { input });
      expect([status, stderr]).toEqual([
        1,
        expect.stringContaining("expected 'f32' but got 'i32'"),
      ]);
    }
  });

  test.each([
    [
      "a.td",
      `${HEAD}def X : Op<My_Dialect, "x", [Puer]>;`,
      /a.td:4:30: error: Variable not defined: 'Puer'/,
    ],
    ["b.td", 'include "missing.td"', /b.td:1:\d+: error: .*missing.td/],
    ["c.td", "", /defines no operation/],
    ["d.td", `${HEAD}def X : Op<?, "x">;`, /error: /],
    ["e.td", `${HEAD}assert !eq(1, 2), "never";`, /e.td:4:\d+: error: /],
    ["f.irdl", "irdl.dialect @arith {}", /already is a dialect named 'arith'/],
    ["g.td", Buffer.from(`\ufeff${HEAD}`, "utf16le"), /UTF-16/],
  ])("that is wrong is refused: %s", async (name, text, message) => {
    const { status, stderr } = await mlirWalk(["walk", ir, "--dialect", save(name, text)]);
    expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
  });
});

test("Toy is offered, and is off until it is named", async () => {
  const input = "toy.func @main() { toy.return }";
  expect(await mlirWalk("walk -", { input })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("give --dialect toy"),
  });
  expect(await mlirWalk("walk - --dialect toy", { input })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("toy.return"),
  });
  expect((await mlirWalk("walk - --dialect tyo", { input })).status).toBe(2);
});
