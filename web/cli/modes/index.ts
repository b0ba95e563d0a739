// From a command's flags to the Scenario that they describe, and from its Trace to the output.

import path from "node:path";
import type { Command } from "commander";
import {
  createScenario,
  findConflict,
  modeOf,
  resultOf,
  type ModeName,
  type Scenario,
  type ScenarioInput,
  type Trace,
} from "../../scenario/index.js";
import type { EngineClient } from "../../worker/index.js";
import { EXIT, Failure } from "../failure.js";
import { displayName, readIr } from "../input.js";
import { warn, write, writeRows } from "../output.js";
import type { CommandEntry } from "./mode.js";
import { REWRITE_COMMAND } from "./rewrite.js";
import { WALK_COMMAND } from "./walk.js";

const COMMANDS: { [Mode in ModeName]: CommandEntry<Mode> } = {
  walk: WALK_COMMAND,
  rewrite: REWRITE_COMMAND,
};

export function commandOf<Mode extends ModeName>(mode: Mode): CommandEntry<Mode> {
  return COMMANDS[mode];
}

/** The flags that are about the command and not about what it runs. */
const OUTSIDE = ["json", "timeout", "piece", "base"];

/** It may go to other people in a link, so it has the names of files and not where they were. */
export async function scenarioOf(
  mode: ModeName,
  command: Command,
  client: EngineClient,
): Promise<Scenario> {
  const [file = "-"] = command.args;
  const flags = Object.entries(command.opts()).filter(([name]) => !OUTSIDE.includes(name));
  const { piece } = command.opts<Pick<ScenarioInput, "piece">>();
  const scenario = createScenario({
    ir: "",
    name: path.basename(displayName(file)),
    piece,
    mode,
    [mode]: await commandOf(mode).settingsOf(Object.fromEntries(flags), command),
  });
  const conflict = findConflict(scenario);
  if (conflict) throw new Failure(`error: ${conflict}`, EXIT.usage);
  return { ...scenario, ir: await readIr(file, client) };
}

async function printJson(trace: Trace): Promise<void> {
  const { mode, outline, problems, logs } = trace;
  const result = resultOf(trace);
  if (result && outline) {
    const { listName, item, fields } = commandOf(mode).json(result, outline);
    await write(`{"${listName}":[`);
    await writeRows(result.nodes.length, ",", (row) => `\n${JSON.stringify(item(row))}`);
    await write(`\n],${JSON.stringify({ ...fields, problems, logs }).slice(1)}\n`);
  } else if (problems.some(({ kind }) => kind === "engine" || kind === "timeout")) {
    await write(`${JSON.stringify({ ...commandOf(mode).emptyJson, problems, logs })}\n`);
  }
}

export async function printTrace(trace: Trace, json: boolean): Promise<void> {
  const { mode, outline, logs } = trace;
  const result = resultOf(trace);
  if (json) await printJson(trace);
  else if (result && outline) await commandOf(mode).print(result, outline);
  const { rowNoun } = modeOf(mode);
  for (const { step, message } of logs)
    warn(`${step < 0 ? "log" : `log at ${rowNoun} ${step + 1}`}: ${message}`);
}
