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

/** Why the Scenario's settings cannot go together, if they cannot. */
export function findConflict(scenario: Scenario): string | undefined {
  return modeOf(scenario.mode).findConflict(scenario[scenario.mode]);
}
