import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { cliPath, mlirWalk, scratchFolder } from "../support/command.js";

const { save } = scratchFolder();
const linkTo = async (words) => (await mlirWalk(`link ${words}`)).stdout.trim();
const hazard = await linkTo("walk walk/nested-loops.mlir --order pre --erase line:7");

test.each([[[]], [["--link"]]])("shrink %j prints what replay takes", async (flags) => {
  const { status, stdout, stderr } = await mlirWalk(["shrink", hazard, ...flags]);
  expect(status).toBe(0);
  expect(stdout).toMatch(flags.length > 0 ? /^http:\S+\n$/ : /^\{\n/);
  expect(stderr).toMatch(/\nnote: shrunk from 15 to 6 operations.*\nnote: it still shows a hazard/);
  const replayed = await mlirWalk("replay -", { input: stdout });
  expect(replayed.stderr).toContain("nested-loops.mlir:3:5: error: hazard: erasing 'scf.if'");
});

test("shrink says when there is nothing to keep", async () => {
  expect(await mlirWalk(["shrink", await linkTo("walk walk/nested-loops.mlir")])).toEqual({
    status: 1,
    stdout: "",
    stderr: expect.stringMatching(/^error: cannot shrink: the Scenario shows no crash, hazard/),
  });
});

test("Ctrl-C prints the best so far", async () => {
  // The script spins on every smaller IR, so the search is still on when the signal comes.
  const source = `export default (root) => {
    while (root.regions[0].blocks[0].operations.length <= 500);
    root.walk((op) => void (op.name === "demo.a" && op.erase()), "pre");
  };`;
  const ir = `"demo.a"() : () -> ()\n${'"demo.b"() : () -> ()\n'.repeat(500)}`;
  const file = save("slow.json", JSON.stringify({ ir, walk: { script: { source } } }));
  const child = spawn(process.execPath, [cliPath, "shrink", file, "--timeout", "100"]);
  // The first note comes when the search begins.
  await once(child.stderr, "readable");
  child.kill("SIGINT");
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "exit"),
  ]);
  expect([status, stderr]).toEqual([0, expect.stringContaining("note: interrupted")]);
  expect(JSON.parse(stdout).ir).toContain("demo.a");
});

test("export puts --base in its link, and exits 1 on a refusal and 2 on wrong usage", async () => {
  const report = await mlirWalk(["export", "markdown", hazard, "--base", "http://localhost/walk/"]);
  expect([report.status, report.stdout]).toEqual([0, expect.stringContaining("/walk/#scenario")]);
  expect(await mlirWalk(["export", "lit", hazard])).toEqual({
    status: 1,
    stdout: "",
    stderr: "error: cannot export as lit: mlir-opt has no pass that runs a walk of your choice\n",
  });
  expect((await mlirWalk(["export", "rust", hazard])).status).toBe(2);
});
