// Where people wait: passes, logs, scripts and stepping. It is bundled, and runs in Node.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { loadPasses } from "../../web/library.js";
import { Runner, runUntraced } from "../../web/scenario/engine.js";
import { CANONICALIZE_PASS, createScenario } from "../../web/scenario/index.js";
import { layer, MAPS } from "../support/kernel.js";
import { INPUTS } from "./inputs.js";
import { tracedOverPlainMemory } from "./memory.js";
import { atMost, printTable, summarize } from "./table.js";

await loadPasses();
const STEPPED_OPERATIONS = 42_000;
const runner = new Runner();
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

async function timed(work) {
  const start = performance.now();
  const result = await work();
  return [performance.now() - start, result];
}

const native = (flags, input) =>
  execFileSync("mlir-opt", ["--mlir-disable-threading", ...flags], {
    input,
    encoding: "utf8",
    maxBuffer: Infinity,
  });

/** Each side parses, runs the passes and prints. The start of the native process is taken off. */
async function measurePasses(ir, flags) {
  const scenario = createScenario({ ir, mode: "passes", passes: { pipeline: flags.join(" ") } });
  runUntraced(scenario, "warm-up");
  const [start] = await timed(() => native([], ""));
  const [theirs, expected] = await timed(() => native(flags, ir));
  const [ours, { out }] = await timed(() => runUntraced(scenario, "input"));
  assert.equal(new TextDecoder().decode(out), expected);
  runner.dispose();
  const [traced, { problems }] = await timed(() => runner.run(scenario));
  assert.deepEqual(problems, []);
  return {
    overNative: ours / (theirs - start),
    tracedOverPlain: traced / ours,
    memory: tracedOverPlainMemory(ir, flags.join(" ")),
  };
}

function tiledLayers() {
  const tile = "--linalg-generalize-named-ops";
  const script = `module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%all: !transform.any_op {transform.readonly}) {
      %m = transform.structured.match ops{["linalg.generic"]} in %all : (!transform.any_op) -> !transform.any_op
      %t, %l:2 = transform.structured.tile_using_for %m tile_sizes [4, 8] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
      transform.yield
    }
  }`;
  return native([tile, "--transform-interpreter"], MAPS + times(200, layer).join("") + script);
}

/** 5,000 dumps of ten functions in turn. Every third one changes a line. */
async function measureLog() {
  const type = "tensor<128x64xf32>";
  const line = (dump) => (at) =>
    `  %${at + 1} = "my.op"(%${at}) {k = ${at === 70 ? Math.floor(dump / 30) : 0} : i32} : (${type}) -> ${type}\n`;
  const dumpOf = (dump) =>
    `// -----// IR Dump After P${dump} (p${dump}) //----- //\nfunc.func @f${dump % 10}(%0: ${type}) {\n${times(160, line(dump)).join("")}}\n\n`;
  const bytes = new TextEncoder().encode(times(5000, dumpOf).join(""));
  const read = () => new TextDecoder().decode(bytes);
  const [plain] = await timed(() => read().split("\n").length);
  runner.dispose();
  await runner.run(createScenario({ ir: "" }));
  const [ours, { log }] = await timed(() =>
    runner.run(createScenario({ ir: read(), mode: "log" })),
  );
  assert.equal(log.dumps.length, 5000);
  return ours / plain;
}

async function measureScript() {
  const source =
    "export default (root) => root.walk((op) => void (op.regions.length || [String(op), op.index]))";
  const run = async (size) => {
    const ir = INPUTS["foldable chain"].generate(size);
    const [time, { problems }] = await timed(() =>
      runner.run(createScenario({ ir, walk: { script: { source } } })),
    );
    assert.deepEqual(problems, []);
    return time;
  };
  await run(1000);
  return (await run(10_000)) / (await run(1000));
}

/** Measures a jump to the last of 100,000 steps, and then stepping back from there. */
async function measureStepping() {
  const ir = INPUTS["small functions"].generate(STEPPED_OPERATIONS);
  const scenario = createScenario({ ir, mode: "rewrite", rewrite: CANONICALIZE_PASS });
  const [whole, { rewrite }] = await timed(() => runner.run(scenario));
  assert.ok(rewrite.nodes.length >= 100_000, `there are only ${rewrite.nodes.length} steps`);
  const show = async (step) => assert.ok(await runner.replayStep(scenario, step));
  await show(0);
  const [jump] = await timed(() => show(99_999));
  const [back] = await timed(async () => {
    for (let step = 1; step <= 30; step++) await show(99_999 - step);
  });
  return { jump, overWhole: jump / whole, next: back / 30 };
}

const FUNCTIONS = INPUTS["small functions"].generate(50_000);
const TILED = tiledLayers();
const rounds = [];
for (let round = 0; round < Number(process.argv[2] ?? 1); round++) {
  rounds.push({
    lowering: await measurePasses(FUNCTIONS, ["--convert-to-llvm"]),
    bufferizing: await measurePasses(TILED, ["--one-shot-bufferize=bufferize-function-boundaries"]),
    log: await measureLog(),
    script: await measureScript(),
    stepping: await measureStepping(),
  });
}

const row = (label, pick, goal) => [
  goal ? `${label}, at most ${goal}` : label,
  summarize(rounds.map(pick), goal && atMost(goal)),
];
printTable(
  `Passes, logs and scripts, in Node ${process.versions.node}`,
  ["", "Ratio"],
  [
    row("Lowering 10,000 functions to LLVM ÷ native", ({ lowering }) => lowering.overNative, 2),
    row("The same, traced ÷ plain", ({ lowering }) => lowering.tracedOverPlain, 2),
    row("The same in memory", ({ lowering }) => lowering.memory, 2),
    row("Bufferizing 200 tiled functions ÷ native", ({ bufferizing }) => bufferizing.overNative, 2),
    row("The same, traced ÷ plain", ({ bufferizing }) => bufferizing.tracedOverPlain, 2),
    row("The same in memory", ({ bufferizing }) => bufferizing.memory, 2),
    row("The timeline of a 64 MB log ÷ a plain read of its lines", ({ log }) => log, 3),
    row(
      "A script's `String(op)` and `op.index`, for ten times the input",
      ({ script }) => script,
      12,
    ),
  ],
);
printTable(
  "A trace of 100,000 steps, in Node",
  ["", "Figure"],
  [
    row("A jump to the last step ÷ the whole run", ({ stepping }) => stepping.overWhole),
    row("The same in ms", ({ stepping }) => stepping.jump, 100),
    row("Each of the 30 steps before it, in ms on average", ({ stepping }) => stepping.next, 100),
  ],
);
