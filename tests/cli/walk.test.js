import { describe, expect, test } from "vitest";
import { mlirWalk, mlirWalkJson, scratchFolder } from "../support/command.js";

const { save } = scratchFolder();
const shortNames = ({ visits }) => visits.map(({ name }) => name.split(".")[1]).join(" ");

test.each([
  ["--order post", "constant addi return func return func module", "advance"],
  ["--order pre", "module func constant addi return func return", "advance"],
  ["--skip func.func --interrupt arith.addi", "constant addi", "interrupt"],
  ["--order pre --skip func.func --interrupt arith.addi", "module func func", "advance"],
  ["--interrupt *", "constant", "interrupt"],
  ["--order pre --skip *", "module", "advance"],
  ["--skip *", "constant addi return func return func module", "skip"],
  ["--filter func.return", "return return", "advance"],
  ["--filter arith.addi --filter func.return&in:@nothing", "addi return", "advance"],
  ["--iterator reverse", "return func return addi constant func module", "advance"],
  ["--root func.func", "constant addi return func", "advance"],
  ["--root @double&block:0 --range 1:3", "addi return", "advance"],
  ["--stages --root @nothing", "func return func", "advance"],
])("walk %s", async (flags, names, result) => {
  const walk = await mlirWalkJson(`walk walk/two-functions.mlir ${flags}`);
  expect([shortNames(walk), walk.result, walk.status]).toEqual([names, result, 0]);
  expect(walk.ir).toBeUndefined();
});

test("prints a line for each callback, indented by the nesting of walks", async () => {
  const { stdout } = await mlirWalk(
    "walk walk/two-functions.mlir --unit block --filter @double --inner-iterator reverse --inner-interrupt arith.addi",
  );
  expect(stdout).toBe(
    "func.func region 0 block 0  line 2\n  arith.constant  line 3\n  arith.addi  line 4  interrupt\n",
  );
});

test("reads standard input, and gives no line to the implicit module", async () => {
  const { visits } = await mlirWalkJson("walk -", { input: '\n"a.b"() : () -> ()' });
  expect(visits).toMatchObject([
    { name: "a.b", line: 2, result: "advance" },
    { name: "builtin.module", line: null, result: "advance" },
  ]);
});

describe("classic mistakes", () => {
  const loops = "walk walk/nested-loops.mlir";

  test("skip in post-order prunes nothing, and a note says why", async () => {
    const [plain, skipping] = await Promise.all([
      mlirWalkJson(loops),
      mlirWalkJson(`${loops} --skip scf.for`),
    ]);
    expect(shortNames(skipping)).toBe(shortNames(plain));
    expect(skipping.stderr).toContain("note: skip has no effect in post-order");
  });

  test("what the filter hides cannot be skipped", async () => {
    const walk = await mlirWalkJson(`${loops} --order pre --filter memref.* --skip scf.for`);
    expect(shortNames(walk)).toBe("store load");
    expect(walk.stderr).toContain("nested-loops.mlir:5:3: note: the filter hides 'scf.for'");
  });

  test("a typed walk matches nested operations", async () => {
    const lines = async (flags) =>
      (await mlirWalkJson(`${loops} --filter scf.for ${flags}`)).visits.map(({ line }) => line);
    expect(await lines("--order post")).toEqual([6, 5]);
    expect(await lines("--order pre --skip scf.for")).toEqual([5]);
  });

  test("erasing in pre-order without skip is a hazard", async () => {
    const { status, stderr, ir } = await mlirWalkJson(`${loops} --order pre --erase scf.if`);
    expect([status, ir]).toEqual([1, undefined]);
    expect(stderr).toMatch(
      /^walk\/nested-loops.mlir:7:7: error: hazard: .*pre-order[^]*skip what you erase/,
    );
  });

  test.each(["--order pre --skip scf.if", "--order post"])(
    "erasing with %s works",
    async (flags) => {
      const { status, ir, stderr } = await mlirWalkJson(`${loops} --erase scf.if ${flags}`);
      expect([status, stderr]).toEqual([0, ""]);
      expect(ir).toContain("scf.for");
      expect(ir).not.toContain("scf.if");
    },
  );

  test("erasing what has uses points to the use", async () => {
    const { status, stderr } = await mlirWalk(
      "walk walk/two-functions.mlir --erase arith.constant",
    );
    expect(status).toBe(1);
    expect(stderr).toMatch(
      /:3:10: error: .*still has uses[^]*:4:12: note: it is used by 'arith.addi'/,
    );
  });

  test("a script that erases an enclosing operation meets a hazard", async () => {
    const script = save(
      "parent.js",
      'export default (root) => root.walk((op) => {\n  if (op.name === "memref.store") op.parent.erase();\n});',
    );
    const { status, stderr } = await mlirWalk(`${loops} --script ${script}`);
    expect(status).toBe(1);
    expect(stderr).toMatch(
      /:7:7: error: hazard: erasing 'scf.if', which encloses[^]*parent.js:2:\d+: note/,
    );
  });

  test("a handle that is kept after its erasure says what erased it", async () => {
    const script = save(
      "stale.js",
      `export default (root, mlir) => {
        let kept;
        mlir.walkWithFilter(root, ["memref.store"], (op) => { kept = op; op.erase(); });
        kept.operands;
      };`,
    );
    const { status, stderr } = await mlirWalk(`${loops} --script ${script}`);
    expect(status).toBe(1);
    expect(stderr).toMatch(
      /stale.js:4:\d+: error: 'memref.store' can no longer be used: it was erased by erase\(\) on 'memref.store' at visit 1/,
    );
  });

  test.each(["block", "region"])("an interrupt comes all the way up a %s walk", async (unit) => {
    const { visits, result } = await mlirWalkJson(`${loops} --unit ${unit} --interrupt scf.if`);
    expect([visits.length, result]).toEqual([1, "interrupt"]);
  });

  test("dominance order is not text order", async () => {
    const blocks = "walk walk/out-of-order-blocks.mlir --filter arith.* --iterator";
    expect(shortNames(await mlirWalkJson(`${blocks} forward`))).toBe("muli subi addi");
    expect(shortNames(await mlirWalkJson(`${blocks} forward-dominance`))).toBe("addi muli");
  });
});
