import { writeFile } from "node:fs/promises";
import type { Command } from "commander";
import type { EngineClient } from "../../../worker/index.js";
import { EXIT, Failure } from "../../failure.js";
import { addInputFlags } from "../../flags.js";
import { harmless, write } from "../../output.js";
import { reportProblems } from "../../report.js";
import type { Call, CommandEntry } from "../mode.js";
import { readInvocation, type Invocation } from "./arguments.js";
import { printJson } from "./json.js";
import { runOpt } from "./run.js";

async function writeOutput(bytes: string | Uint8Array, output = "-"): Promise<void> {
  if (output === "-") return write(bytes);
  await writeFile(output, bytes).catch((error: unknown) => {
    throw new Failure(`error: cannot write the output: ${(error as Error).message}`);
  });
}

async function opt(invocation: Invocation, { client, json, paths }: Call): Promise<number> {
  const { scenario, output } = invocation;
  const run = await runOpt(invocation, client, json);
  process.stderr.write(harmless(run.err));
  const status = reportProblems(scenario.name, run, paths);
  if (status === EXIT.usage) return status;
  if (json) await printJson(scenario, run.traces);
  if (output === undefined ? !json : run.succeeded) await writeOutput(run.out, output);
  return run.succeeded ? EXIT.ran : EXIT.failed;
}

function invocationOf(command: Command, client: EngineClient): Promise<Invocation> {
  return readInvocation(command.args, command.opts(), client);
}

function addFlags(command: Command): Command {
  return addInputFlags(command, "[FILE]")
    .usage("[FILE] [mlir-opt's flags] [options]")
    .allowUnknownOption()
    .allowExcessArguments()
    .addHelpText("after", "\nAny other flag is mlir-opt's own. --list-passes names the passes.");
}

export const OPT_COMMAND: CommandEntry = {
  name: "opt",
  description: "run passes as mlir-opt does, with its flags",
  addFlags,
  scenarioOf: async (command, client) => (await invocationOf(command, client)).scenario,
  async run(command, client) {
    const invocation = await invocationOf(command, client);
    const json = command.opts().json === true;
    return opt(invocation, { client, json, paths: [invocation.file] });
  },
  replay: (scenario, call) => opt({ scenario, file: scenario.name }, call),
};
