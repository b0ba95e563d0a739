import type { ModeName, Scenario } from "../schema.js";
import { LOG_MODE } from "./log/index.js";
import type { ModeEntry } from "./mode.js";
import { PASSES_MODE } from "./passes/index.js";
import { REWRITE_MODE } from "./rewrite/index.js";
import { WALK_MODE } from "./walk/index.js";

export type * from "./mode.js";

const MODES: { [Mode in ModeName]: ModeEntry<Mode> } = {
  walk: WALK_MODE,
  rewrite: REWRITE_MODE,
  passes: PASSES_MODE,
  log: LOG_MODE,
};

export function modeOf<Mode extends ModeName>(name: Mode): ModeEntry<Mode> {
  return MODES[name];
}

/** Returns why the Scenario's settings cannot go together, if they cannot. */
export function findConflict(scenario: Scenario): string | undefined {
  return modeOf(scenario.mode).findConflict(scenario[scenario.mode]);
}

/** Whether a run of the Scenario runs code that its author wrote in JavaScript. */
export function hasScripts(scenario: Scenario): boolean {
  return modeOf(scenario.mode)
    .sourceFiles(scenario[scenario.mode])
    .some(({ language }) => language === "js");
}

/**
 * Whether the settings alone show that the core will not do. What a text, a pattern or a script
 * needs is found out by the core itself.
 */
export function needsFullEngine(input: Partial<Scenario>): boolean {
  const { mode, rewrite, dialects = [] } = input;
  if (mode === "passes" || (mode === "rewrite" && rewrite?.driver === "conversion")) return true;
  return mode !== "log" && dialects.some(({ source }) => source === undefined);
}
