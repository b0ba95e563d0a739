import { availableParallelism } from "node:os";
import { buildTools } from "../../scripts/toolchain/tools.js";
import { compareTests, listTests } from "./pass-agreement.js";

const [top, pattern = ""] = process.argv.slice(2);
const tools = await buildTools();
const firstError = (told) => (/^.*(error|Error).*$/m.exec(told)?.[0] ?? told).slice(0, 300);

function reportMisses(results) {
  for (const { name, untraced, traced } of results.filter((each) => each.untraced ?? each.traced))
    console.log(`${name}, ${untraced ? "untraced" : "traced"}: ${firstError(untraced ?? traced)}`);
}

// The lanes take their files from one iterator, so none waits for another.
const files = listTests(top)
  .filter((file) => new RegExp(pattern).test(file))
  .values();
const lanes = Array.from({ length: availableParallelism() }, () =>
  compareTests(top, files, tools, reportMisses),
);
const results = (await Promise.all(lanes)).flat();

const count = (test) => String(results.filter(test).length).padStart(7);
console.log(`\n${count(() => true)}  RUN lines pass with native mlir-opt`);
console.log(`${count(({ untraced }) => !untraced)}  of them pass with mlir-walk opt`);
console.log(`${count(({ untraced, traced }) => !untraced && !traced)}  of them pass traced too`);
process.exitCode = results.some(({ untraced, traced }) => untraced ?? traced) ? 1 : 0;
