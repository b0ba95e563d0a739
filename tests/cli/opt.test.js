import path from "node:path";
import { describe, expect, test } from "vitest";
import { projectRoot } from "../../scripts/lib/process.js";
import { execute, mlirWalk, mlirWalkJson, scratchFolder } from "../support/command.js";
import { readCase } from "../support/engine.js";

const mlirOpt = (args, options) => execute("mlir-opt", args, options);
const { folder, save } = scratchFolder();
const FUNCTIONS = "walk/two-functions.mlir";
const TOSA = "--pass-pipeline=builtin.module(func.func(tosa-to-linalg))";

const SPLIT = `func.func @fine() { return }
// -----
// expected-error @+1 {{custom op 'nonsense' is unknown}}
nonsense
`;

describe("opt prints what mlir-opt prints", () => {
  test.each([
    [[FUNCTIONS, "-canonicalize", "--mlir-print-op-generic"]],
    [["-one-shot-bufferize", "-cse", "--mlir-print-ir-after=cse", FUNCTIONS]],
    [["passes/unroll-script.mlir", "--transform-interpreter"]],
    [["--split-input-file", "--verify-diagnostics"], SPLIT],
  ])("for %j", async (args, input = "") => {
    const [ours, native] = await Promise.all([
      mlirWalk(["opt", ...args], { input }),
      mlirOpt(args, { input }),
    ]);
    expect(ours).toEqual(native);
    expect(ours.stdout).toContain("func");
  });

  test("into a file, and as bytecode that it reads again", async () => {
    const file = path.join(folder, "out.mlirbc");
    expect(await mlirWalk(["opt", FUNCTIONS, "--emit-bytecode", "-o", file])).toMatchObject({
      status: 0,
      stdout: "",
    });
    const args = [file, "--mlir-print-debuginfo"];
    expect(await mlirWalk(["opt", ...args])).toEqual(await mlirOpt(args));
  });

  test("and refuses unregistered dialects unless it is told", async () => {
    const refused = await mlirWalk("opt paste/circt-generic.txt --cse");
    expect(refused).toMatchObject({ status: 1, stdout: "" });
    expect(refused.stderr).toContain("allow-unregistered-dialect");
    const allowed = await mlirWalk("opt paste/circt-generic.txt -allow-unregistered-dialect");
    expect(allowed.stdout).toContain("hw.module");
  });

  test("for a pasted text as for a clean one", async () => {
    const [pasted, clean] = await Promise.all(
      ["paste/fenced.txt", FUNCTIONS].map((file) => mlirWalk(["opt", file, "--canonicalize"])),
    );
    expect(pasted.stdout).toBe(clean.stdout);
  });
});

test("--json has the IR, the steps and the passes", async () => {
  const args = [FUNCTIONS, "--cse", "--convert-arith-to-llvm"];
  const [{ ir, events, passes }, native] = await Promise.all([
    mlirWalkJson(["opt", ...args]),
    mlirOpt(args),
  ]);
  expect(`${ir}\n`).toBe(native.stdout);
  expect(passes).toMatchObject([
    { name: "cse", changed: false, failed: false },
    { name: "convert-arith-to-llvm", changed: true, failed: false },
  ]);
  expect(events.map(({ pattern }) => pattern).join()).toContain("ConstantOpLowering");
});

describe("a failure is named", () => {
  test("for a reproducer, with its pass and step", async () => {
    const { status, stderr } = await mlirWalk("opt passes/reproducer.mlir --run-reproducer");
    expect(status).toBe(1);
    expect(stderr).toMatch(/error: 'llvm.invoke' op/);
    expect(stderr).toMatch(/does not verify after pass 'canonicalize'/);
    expect(stderr).toMatch(/broken by region simplification at step \d+/);
  });

  test("for a conversion, with its reasons", async () => {
    const run = await mlirWalkJson(["opt", "passes/cannot-legalize.mlir", TOSA]);
    expect(run).toMatchObject({ status: 1, passes: [{ name: "tosa-to-linalg", failed: true }] });
    expect(run.stderr).toMatch(/2:8: error: failed to legalize[^]*Unranked tensors not supported/);
  });

  test("for a crash, with the passes before it and the IR", async () => {
    const run = await mlirWalkJson("opt faults/fold-crashes.mlir --cse --canonicalize");
    expect(run.status).toBe(1);
    expect(run.stderr).toMatch(/the fold of 'shape.broadcast'[^]*in pass 'canonicalize'/);
    expect(run.passes.map(({ failed }) => failed)).toEqual([false, true]);
    expect(run.ir).toContain("shape.broadcast");
  });

  test("for a pass that never ends", async () => {
    const flags = "--allow-unregistered-dialect --canonicalize --timeout 3";
    const { status, stderr } = await mlirWalk(`opt rewrite/own-operand.mlir ${flags}`);
    expect(status).toBe(1);
    expect(stderr).toMatch(/fold of 'arith.addi'[^]*in pass 'canonicalize'/);
  });

  test.each([
    ["--cze", /Did you mean 'cse'/],
    ["--test-patterns", /left out/],
    ["other.mlir", /takes one file/],
  ])("for %s, as wrong usage", async (word, message) => {
    const { status, stdout, stderr } = await mlirWalk(["opt", FUNCTIONS, word]);
    expect([status, stdout]).toEqual([2, ""]);
    expect(stderr).toMatch(message);
  });
});

describe("a link to a pipeline", () => {
  const linkTo = async (...args) => (await mlirWalk(["link", "opt", ...args])).stdout.trim();

  test("replays as the command, with the files that it names and not their paths", async () => {
    const [payload, script] = readCase("passes/unroll-script.mlir").split(/^(?=module)/m);
    const library = `--transform-preload-library=transform-library-paths=${save("unroll.mlir", script)}`;
    const args = [save("loop.mlir", payload), library, "--transform-interpreter"];
    const link = await linkTo(...args);
    expect(await mlirWalk(["replay", link])).toEqual(await mlirOpt(args));
    const { stdout: report } = await mlirWalk(["export", "markdown", link]);
    expect(report).toMatch(
      /paths=unroll.mlir[^]*transform.loop.unroll[^]*pass 'transform-interpreter'/,
    );
    expect(report).not.toContain(folder);
  });

  test("shrinks in its pipeline and its IR, and keeps the failure", async () => {
    const padded = save(
      "padded.mlir",
      readCase("passes/cannot-legalize.mlir") + readCase("rewrite/add.mlir"),
    );
    const pipeline =
      "--pass-pipeline=builtin.module(cse,func.func(sccp,tosa-to-linalg),symbol-dce)";
    const { stdout, stderr } = await mlirWalk(["shrink", await linkTo(padded, pipeline)]);
    const { ir, passes } = JSON.parse(stdout);
    expect(passes.pipeline).toBe("--pass-pipeline='builtin.module(func.func(tosa-to-linalg))'");
    expect(ir).toContain("tosa.add");
    expect(ir).not.toContain("arith.addi");
    expect(stderr).toMatch(/still shows a failure of pass 'tosa-to-linalg': failed to legalize/);
  });

  test("is exported as a lit test that passes with the pipeline, and not without it", async () => {
    const { stdout } = await mlirWalk(["export", "lit", await linkTo(FUNCTIONS, "--canonicalize")]);
    const file = save("exported.mlir", stdout);
    const command = /RUN: (.*)/.exec(stdout)[1].replaceAll("%s", file);
    const statusOf = async (text) => (await execute("bash", ["-c", text])).status;
    expect(await statusOf(command)).toBe(0);
    expect(await statusOf(command.replace("--canonicalize", ""))).toBe(1);
  });
});

test("the passes are those of the native mlir-opt", async () => {
  const [ours, native] = await Promise.all([
    mlirWalk("opt --list-passes"),
    execute(path.join(projectRoot, "build/programs/plain-opt"), ["--list-passes"]),
  ]);
  const namesIn = ({ stdout }) => stdout.match(/^ {6}--[\w-]+|^ {2,4}--[\w-]+/gm);
  expect(namesIn(ours).filter((name) => !name.includes("--toy-"))).toEqual(namesIn(native));
  expect(namesIn(ours).length).toBeGreaterThan(250);
});
