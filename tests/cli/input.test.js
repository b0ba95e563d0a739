import { describe, expect, test } from "vitest";
import { mlirWalk, mlirWalkJson, scratchFolder } from "../support/command.js";

const { save } = scratchFolder();
const CLEAN = [
  "arith.constant",
  "arith.addi",
  "func.return",
  "func.func",
  "func.return",
  "func.func",
  "builtin.module",
];
const CLEAN_LINES = [3, 4, 5, 2, 8, 7, 1];

describe("pastes", () => {
  test.each([
    ["windows.txt", 0, /^$/],
    ["from-web-page.txt", 0, /spaces/i],
    ["fenced.txt", 3, /set aside/],
    ["ci-log.txt", 0, /Timestamps .* set aside/],
    ["two-dumps.txt --piece 1", 1, /^$/],
  ])("%s walks as clean text does, at its own lines", async (file, offset, notes) => {
    const { visits, stderr, status } = await mlirWalkJson(`walk paste/${file}`);
    expect(visits.map(({ name }) => name)).toEqual(CLEAN);
    expect(visits.map(({ line }) => line - offset)).toEqual(CLEAN_LINES);
    expect(stderr).toMatch(notes);
    expect(status).toBe(0);
  });

  test.each([
    ["two-dumps.txt", /piece 1: Before Canonicalizer[^]*piece 2: After Canonicalizer[^]*--piece/],
    ["two-dumps.txt --piece 3", /there is no piece 3/],
    ["shortened.txt", /^paste\/shortened.txt:4:5: error: .*shortened/],
    ["located-error.txt", /^paste\/located-error.txt:2:3: error: .*model.py:120:8/],
    ["circt-custom.txt", /error: .*\bhw\b.*--mlir-print-op-generic/],
    ["kills-mlir.txt", /^paste\/kills-mlir.txt: error: MLIR crashed in the parser: .*\n/],
    ["no-such-file.txt", /^paste\/no-such-file.txt: error: cannot be read: no such file/],
  ])("%s is explained", async (file, message) => {
    const { status, stdout, stderr } = await mlirWalk(`walk paste/${file}`);
    expect([status, stdout]).toEqual([1, ""]);
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/^\s+at /m);
  });

  test("a downstream dialect works in generic form", async () => {
    const { visits } = await mlirWalkJson("walk paste/circt-generic.txt");
    expect(visits.map(({ name }) => name)).toEqual([
      "hw.constant",
      "hw.output",
      "hw.module",
      "builtin.module",
    ]);
    expect((await mlirWalk("rewrite paste/circt-generic.txt")).stderr).toContain(
      "the traits of hw.module, hw.constant, hw.output are unknown",
    );
  });
});

test("an undeclared value is reported at its place, in MLIR's words", async () => {
  const { status, stderr } = await mlirWalk("print -", {
    input: "func.func @f() -> i32 {\n  return %x : i32\n}",
  });
  expect(status).toBe(1);
  expect(stderr).toMatch(/^<stdin>:2:10: error: use of undeclared SSA value name/);
});

test("a fragment is walked with --no-verify, and no verifier runs", async () => {
  const input = "func.func @f() {\n  call @absent() : () -> ()\n  return\n}";
  expect((await mlirWalk("walk -", { input })).stderr).toMatch(/:2:3: error: [^]*--no-verify/);
  const { status, visits, stderr } = await mlirWalkJson("walk - --no-verify", { input });
  expect([status, visits.length, stderr]).toEqual([0, 4, ""]);
});

test.each([
  "walk",
  "dance walk/two-functions.mlir",
  "walk walk/two-functions.mlir --order sideways",
  "walk walk/two-functions.mlir --stages --iterator reverse",
  "walk walk/two-functions.mlir --stages --order pre",
  "walk walk/two-functions.mlir --stages --unit block",
  "walk walk/two-functions.mlir --unit region --erase *",
  "walk walk/two-functions.mlir --script x.js --filter *",
  "walk walk/two-functions.mlir --filter a&&b",
  "walk walk/two-functions.mlir --piece 0",
  "walk walk/two-functions.mlir --timeout soon",
  "rewrite walk/two-functions.mlir --driver walk --top-down",
  "rewrite walk/two-functions.mlir --driver walk --no-fold",
  "rewrite walk/two-functions.mlir --max-iterations 0",
  "rewrite walk/two-functions.mlir --patterns x.cpp",
])("'%s' is wrong usage", async (command) => {
  const { status, stdout, stderr } = await mlirWalk(command);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toContain("error: ");
});

test("a root that matches nothing offers the nearest name", async () => {
  const { status, stderr } = await mlirWalk("walk walk/two-functions.mlir --root func.fucn");
  expect(status).toBe(1);
  expect(stderr).toContain("did you mean 'func.func'?");
});

describe("links", () => {
  test.each([
    "walk walk/nested-loops.mlir --order pre --erase scf.if --skip scf.if",
    "walk paste/two-dumps.txt --piece 2",
    "rewrite rewrite/add.mlir --patterns rewrite/ping-pong.pdll",
  ])("replay gives the output of '%s'", async (command) => {
    const link = (
      await mlirWalk(`link --base https://example.org/explorer/ ${command}`)
    ).stdout.trim();
    expect(link).toMatch(/^https:\/\/example.org\/explorer\/#/);
    const [direct, replayed] = await Promise.all([
      mlirWalk(`${command} --json`),
      mlirWalk(["replay", link, "--json"]),
    ]);
    expect([replayed.status, replayed.stdout]).toEqual([direct.status, direct.stdout]);
  });

  test("a truncated link says so", async () => {
    const link = (await mlirWalk("link walk walk/two-functions.mlir")).stdout.trim();
    expect(await mlirWalk(["replay", link.slice(0, -30)])).toMatchObject({
      status: 1,
      stdout: "",
      stderr: expect.stringMatching(/truncated|cut/),
    });
  });

  test("a Scenario file is replayed", async () => {
    const file = save(
      "scenario.json",
      JSON.stringify({ ir: "module {}", walk: { skip: "*", order: "pre" } }),
    );
    expect((await mlirWalk(["replay", file])).stdout).toBe("builtin.module  line 1  skip\n");
  });

  test("text from a Scenario cannot send escapes to the terminal", async () => {
    const { stdout } = await mlirWalk("walk - --filter a.*", {
      input: '"a.\\1B[2J\\0Ab"() : () -> ()',
    });
    expect(stdout).toBe("a.\\1b[2J\\0ab  line 1\n");
  });
});
