import type { EngineName } from "../../mlir/index.js";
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

/** Returns the smallest engine that can run a Scenario, or read a text with its dialects. */
export function engineFor(
  input: Scenario | Partial<Pick<Scenario, "dialects" | "ir">>,
): EngineName {
  const isLinked = input.dialects?.some(({ source }) => source === undefined);
  if (!("mode" in input)) return isLinked ? "passes" : "engine";
  const { mode } = input;
  return isLinked && mode !== "log" ? "passes" : modeOf(mode).engine(input[mode]);
}
