// From a command's flags to the Scenario that they describe. It may go to other people in a link,
// so it has the names of files and not where they were.

import path from "node:path";
import type { Command } from "commander";
import {
  createScenario,
  findConflict,
  type Scenario,
  type ScenarioInput,
} from "../scenario/index.js";
import type { EngineClient } from "../worker/index.js";
import { EXIT, Failure } from "./failure.js";
import { greedyFlags } from "./flags.js";
import { displayName, readIr, readPatternFile, readText } from "./input.js";

type Flags = Record<string, unknown>;

/** The flags that are about the command and not the walk or the rewrite. */
const OUTSIDE = ["json", "timeout", "piece", "base"];

function settingsOf(command: Command): Flags {
  return Object.fromEntries(
    Object.entries(command.opts()).filter(([name]) => !OUTSIDE.includes(name)),
  );
}

async function walkSettings(command: Command): Promise<Flags> {
  const { script, ...flags } = settingsOf(command);
  const settings: Flags = {};
  const inner: Flags = {};
  for (const [name, value] of Object.entries(flags)) {
    if (name.startsWith("inner")) inner[name.slice("inner".length).toLowerCase()] = value;
    else settings[name] = value;
  }
  if (Object.keys(inner).length > 0) settings.inner = inner;
  if (typeof script === "string")
    settings.script = { name: path.basename(script), source: await readText(script) };
  return settings;
}

async function rewriteSettings(command: Command): Promise<Flags> {
  const { patterns = [], disable, ...settings } = settingsOf(command);
  const misplaced = greedyFlags().find(
    (flag) => command.getOptionValueSource(flag.attributeName()) === "cli",
  );
  if (settings.driver === "walk" && misplaced) {
    throw new Failure(
      `error: ${misplaced.long ?? ""} is an option of the greedy driver; the walk driver has none`,
      EXIT.usage,
    );
  }
  return {
    ...settings,
    disabled: disable,
    patterns: await Promise.all((patterns as string[]).map(readPatternFile)),
  };
}

export async function scenarioOf(
  mode: Scenario["mode"],
  command: Command,
  client: EngineClient,
): Promise<Scenario> {
  const [file = "-"] = command.args;
  const settings = await (mode === "walk" ? walkSettings : rewriteSettings)(command);
  const { piece } = command.opts<Pick<ScenarioInput, "piece">>();
  const scenario = createScenario({
    ir: "",
    name: path.basename(displayName(file)),
    piece,
    mode,
    [mode]: settings,
  });
  const conflict = findConflict(scenario);
  if (conflict) throw new Failure(`error: ${conflict}`, EXIT.usage);
  return { ...scenario, ir: await readIr(file, client) };
}
