import { readFileSync } from "node:fs";
import "../../web/index.js";
import { Runner } from "../../web/scenario/engine.js";
import { createScenario } from "../../web/scenario/index.js";

const runner = new Runner();

export const readCase = (name) =>
  readFileSync(new URL(`../cases/${name}`, import.meta.url), "utf8");

/** Runs a Scenario on this thread. */
export const run = (scenario) => runner.run(createScenario(scenario));
export const runWalk = (ir, walk) => run({ ir, walk });
export const runRewrite = (ir, rewrite) => run({ ir, mode: "rewrite", rewrite });
export const replayStep = (ir, rewrite, step) =>
  runner.replayStep(createScenario({ ir, mode: "rewrite", rewrite }), step);
