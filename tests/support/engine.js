import { readFileSync } from "node:fs";
import { loadPasses } from "../../web/index.js";
import { Runner } from "../../web/scenario/engine.js";
import { createScenario, engineFor } from "../../web/scenario/index.js";

const runner = new Runner();

export const readCase = (name) =>
  readFileSync(new URL(`../cases/${name}`, import.meta.url), "utf8");

/** Runs a Scenario on this thread. */
export async function run(scenario) {
  const whole = createScenario(scenario);
  // The runner's parse would stay behind in the smaller engine.
  if (engineFor(whole) === "passes") await loadPasses().then(() => runner.dispose());
  return runner.run(whole);
}
export const runWalk = (ir, walk) => run({ ir, walk });
export const runRewrite = (ir, rewrite) => run({ ir, mode: "rewrite", rewrite });
export const replayStep = (ir, rewrite, step) =>
  runner.replayStep(createScenario({ ir, mode: "rewrite", rewrite }), step);
export const runPasses = (ir, pipeline, more) =>
  run({ ir, mode: "passes", passes: { pipeline, ...more } });
export const replayPass = (ir, pipeline, step) =>
  runner.replayStep(createScenario({ ir, mode: "passes", passes: { pipeline } }), step);
