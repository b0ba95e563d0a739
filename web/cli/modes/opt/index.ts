// `mlir-walk opt` runs the main function of mlir-opt, so that it prints what mlir-opt prints. A
// traced run adds the steps for `--json`, and the explanation of a failure.

import { writeFile } from "node:fs/promises";
import type { Command } from "commander";
import {
  isError,
  pipelines,
  type Problem,
  type ToolRun,
  type Trace,
} from "../../../scenario/index.js";
import { WorkerFailure } from "../../../worker/index.js";
import { EXIT, Failure } from "../../failure.js";
import { addInputFlags } from "../../flags.js";
import { displayName } from "../../input.js";
import { harmless, write } from "../../output.js";
import { reportProblems } from "../../report.js";
import type { Call, CommandEntry } from "../mode.js";
import { readInvocation, type Invocation } from "./arguments.js";
import { printJson } from "./json.js";
import { outputOf, tracePieces } from "./pieces.js";

const isFatal = ({ kind }: Problem) => ["engine", "timeout", "convergence"].includes(kind);
const errorsOf = (traces: Trace[]) => traces.flatMap(({ problems }) => problems.filter(isError));

/** Of an error that MLIR has printed, only what the trace adds to it. */
function beyond(told: string, problem: Problem): Problem[] {
  if (!told.includes(problem.message)) return [problem];
  return problem.notes
    .filter(({ step }) => step !== undefined)
    .map(({ message, place }) => ({ ...problem, severity: "note", message, place, notes: [] }))
    .map((note, index, all) => ({ ...note, remedy: all[index + 1] ? undefined : note.remedy }) as Problem);
}

async function writeOutput(bytes: string | Uint8Array, output = "-"): Promise<void> {
  if (output === "-") return write(bytes);
  await writeFile(output, bytes).catch((error: unknown) => {
    throw new Failure(`error: cannot write the output: ${(error as Error).message}`);
  });
}

/** For a run that mlir-opt's main function has not made, or has not survived. */
function fromTraces({ scenario }: Invocation, traces: Trace[], failure?: Problem): ToolRun {
  const problems = traces.flatMap((trace) => trace.problems);
  if (failure && !problems.some(isFatal)) problems.push(failure);
  return {
    out: new TextEncoder().encode(outputOf(scenario, traces)),
    err: traces.map(({ passes }) => passes?.err ?? "").join(""),
    succeeded: !problems.some(isError),
    problems,
    setAside: traces.flatMap(({ setAside }) => setAside),
  };
}

async function runAndExplain(
  invocation: Invocation,
  { client }: Call,
  trace: () => Promise<Trace[]>,
): Promise<ToolRun> {
  const { scenario, file, bytecode } = invocation;
  let run: ToolRun;
  try {
    run = await client.runUntraced(scenario, displayName(file), bytecode);
  } catch (error) {
    if (!(error instanceof WorkerFailure)) throw error;
    return fromTraces(invocation, await trace(), error.problem);
  }
  const flags = pipelines.flagsIn(scenario.passes.pipeline);
  // The errors that a test expects need no explanation.
  const isJudged = pipelines.findFlag(flags, "verify-diagnostics") !== undefined;
  if (run.succeeded || isJudged || run.problems.some(isError)) return run;
  const added = errorsOf(await trace()).filter(({ kind }) => kind !== "usage");
  return { ...run, problems: [...run.problems, ...added.flatMap((error) => beyond(run.err, error))] };
}

async function opt(invocation: Invocation, call: Call): Promise<number> {
  const { scenario, output } = invocation;
  let traced: Promise<Trace[]> | undefined;
  const trace = () => (traced ??= tracePieces(scenario, call.client));
  // Only a traced run can do without every verifier, and a fatal one is not worth a second wait.
  const isTraceEnough =
    !scenario.passes.verify || (call.json && errorsOf(await trace()).some(isFatal));
  const run = isTraceEnough
    ? fromTraces(invocation, await trace())
    : await runAndExplain(invocation, call, trace);

  process.stderr.write(harmless(run.err));
  const status = reportProblems(scenario.name, run, call.paths);
  if (status === EXIT.usage) return status;
  if (call.json) await printJson(scenario, await trace());
  if (output === undefined ? !call.json : run.succeeded) await writeOutput(run.out, output);
  return run.succeeded ? EXIT.ran : EXIT.failed;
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
  scenarioOf: async (command, client) => (await readInvocation(command, client)).scenario,
  async run(command, client) {
    const invocation = await readInvocation(command, client);
    const json = command.opts().json === true;
    return opt(invocation, { client, json, paths: [invocation.file] });
  },
  replay: (scenario, call) => opt({ scenario, file: scenario.name }, call),
};
