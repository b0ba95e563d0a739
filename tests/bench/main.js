import { chromium } from "@playwright/test";
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import config from "../../playwright.config.js";
import { measureInChromium, serveFolders } from "./in-chromium.js";
import { INPUTS } from "./inputs.js";
import { tracedOverPlainMemory } from "./memory.js";
import { reportPage } from "./page.js";
import { atLeast, atMost, printTable, summarize } from "./table.js";

const [python, rounds] = process.argv.slice(2);
const folder = mkdtempSync(path.join(tmpdir(), "mlir-walk-bench-"));
const url = await serveFolders("build/tools", folder);
const browser = await chromium.launch(config.use.launchOptions);
const ask = (program, ...args) => JSON.parse(execFileSync(program, args, { encoding: "utf8" }));

function save(name, text) {
  writeFileSync(path.join(folder, name), text);
  return path.join(folder, name);
}

/** One round: every contestant, one after another, on the same file. */
async function measure({ generate, wanted }, size) {
  const [file, small] = [
    save("input.mlir", generate(size)),
    save("warm-up.mlir", generate(20_000)),
  ];
  const round = {
    native: ask("build/programs/native-bench", file, wanted),
    python: ask(python, "tests/bench/in_python.py", file, wanted),
    node: ask(process.execPath, "tests/bench/in-node.js", file, wanted, small),
    chromium: await measureInChromium(browser, url, ["input.mlir", "warm-up.mlir"], wanted),
  };
  const { operations } = round.python.work;
  assert.equal(round.python.work.matches, round.native.work.matches);
  for (const { work } of [round.node, round.chromium]) {
    assert.deepEqual(work, {
      ...round.native.work,
      operations,
      visits: operations,
      parsedAgain: false,
    });
  }
  return round;
}

const results = [];
for (const [name, input] of Object.entries(INPUTS)) {
  const pairs = [];
  for (let round = 0; round < Number(rounds); round++) {
    console.error(`${name}, round ${round + 1}`);
    pairs.push({
      small: await measure(input, input.size / 10),
      ...(await measure(input, input.size)),
      tracedMemory: tracedOverPlainMemory(input.generate(input.size)),
    });
  }
  results.push(pairs);
}

const row = (label, ratio, goal) => [
  label,
  ...results.map((pairs) => summarize(pairs.map(ratio), goal)),
];
const header = ["", ...Object.keys(INPUTS)];

for (const [host, title] of [
  ["node", `Node ${process.versions.node}`],
  ["chromium", `Chromium ${browser.version()}`],
]) {
  const versus = (other, job) => (round) => round[host].times[job] / round[other].times[job];
  const speedUp = (job) => (round) => round.python.times[job] / round[host].times[job];
  const own = (job, base) => (round) => round[host].times[job] / round[host].times[base];
  printTable(title, header, [
    row("Filtered walk ÷ native, at most 1.5", versus("native", "filteredWalk"), atMost(1.5)),
    row("Python's callback ÷ ours, at least 5", speedUp("callback"), atLeast(5)),
    row("Walk Trace ÷ parse, at most 0.1", own("walkTrace", "parse"), atMost(0.1)),
    ...["parse", "print", "canonicalize"].map((job) =>
      row(
        `${job[0].toUpperCase()}${job.slice(1)} ÷ native, at most 1.5`,
        versus("native", job),
        atMost(1.5),
      ),
    ),
    row(
      "Traced ÷ plain canonicalize, at most 2",
      own("tracedCanonicalize", "canonicalize"),
      atMost(2),
    ),
  ]);
}

const total = ({ times }) => times.parse + times.print + times.canonicalize;
printTable("Scaling and memory, in Node", header, [
  row(
    "Time for ten times the input, at most 12",
    (round) => total(round.node) / total(round.small.node),
    atMost(12),
  ),
  row("The same, native", (round) => total(round.native) / total(round.small.native)),
  row(
    "Memory for ten times the input, at most 12",
    (round) => round.node.peakMegabytes / round.small.node.peakMegabytes,
    atMost(12),
  ),
  row(
    "Peak memory ÷ native, at most 1",
    (round) => round.node.peakMegabytes / round.native.peakMegabytes,
    atMost(1),
  ),
  row(
    "Peak memory of a traced ÷ a plain rewrite, at most 2",
    (round) => round.tracedMemory,
    atMost(2),
  ),
  row(
    "Python's filtered walk ÷ native",
    (round) => round.python.times.filteredWalk / round.native.times.filteredWalk,
  ),
]);

await reportPage(browser, save, Number(rounds));
await browser.close();
rmSync(folder, { recursive: true });
