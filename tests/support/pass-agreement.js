// Runs MLIR's own tests with native mlir-opt, and then with `mlir-walk opt` in its place.

import { mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import {
  createNodeClient,
  outputOf,
  readInvocation,
  reportProblems,
  runOpt,
} from "../../build/tools/client.js";
import { projectRoot } from "../../scripts/lib/process.js";
import { readRunLines, runCommand } from "./run-lines.js";

const FOLDERS = ["Transforms", "Conversion", "Dialect", "Pass"];
const TIMEOUT_SECONDS = 120;

/** The test files, by their paths inside `mlir/test`. */
export function listTests(top) {
  return FOLDERS.flatMap((folder) =>
    readdirSync(path.join(top, folder), { recursive: true })
      .filter((file) => file.endsWith(".mlir"))
      .map((file) => path.join(folder, file)),
  ).sort();
}

/**
 * The command's own code, on one engine that stays warm: a new process for each of thousands of
 * calls would take hours. A traced run prints the `output` of its JSON.
 */
function createStandIn(client, scratch, isTraced) {
  return async (args, input) => {
    const isPiped = input.length > 0 && !args.some((word) => /^[^-].*\.mlir$/.test(word));
    const piped = path.join(scratch, "stdin");
    writeFileSync(piped, input);
    const words = isPiped ? [piped, ...args.filter((word) => word !== "-")] : args;
    const invocation = await readInvocation(words, {}, client);
    if (isPiped) invocation.file = "-";
    const { scenario, output = "-" } = invocation;
    const run = await runOpt(invocation, client, isTraced);
    let err = run.err;
    reportProblems(scenario.name, run, [invocation.file], (line) => (err += `${line}\n`));
    const isText = !args.some((word) => /^--?(emit-bytecode|show-dialects|list-passes)/.test(word));
    const out = Buffer.from(isTraced && isText ? outputOf(scenario, run.traces) : run.out);
    if (output !== "-") writeFileSync(output, out);
    return {
      status: Number(!run.succeeded),
      out: output === "-" ? out : Buffer.alloc(0),
      err: Buffer.from(err),
    };
  };
}

/** Each RUN line that passes natively, with why it fails here, untraced and traced, if it does. */
export async function compareTests(top, files, { env }, onFile = () => undefined) {
  const scratch = mkdtempSync(path.join(tmpdir(), "mlir-walk-agree-"));
  symlinkSync(path.join(projectRoot, "build/programs/plain-opt"), path.join(scratch, "mlir-opt"));
  const options = { cwd: scratch, env: { ...env, PATH: `${scratch}:${env.PATH}` } };
  const client = createNodeClient(TIMEOUT_SECONDS);
  const results = [];
  for (const file of files) {
    const temporary = path.join(scratch, "temporary");
    const commands = readRunLines(path.join(top, file), temporary);
    // A later line may read what an earlier one wrote, so each tool runs the whole file in turn.
    const runAll = async (standIn, isWanted = () => true) => {
      rmSync(temporary, { recursive: true, force: true });
      const failures = [];
      for (const [index, { command }] of commands.entries())
        if (isWanted(index))
          failures[index] = await runCommand(command, options, standIn).catch(String);
      return failures;
    };
    const native = await runAll();
    const passes = (index) => native[index] === undefined;
    const untraced = await runAll(createStandIn(client, scratch, false), passes);
    const traced = await runAll(createStandIn(client, scratch, true), passes);
    const ofFile = commands
      .map(({ line }, index) => ({
        name: `${file}:${line}`,
        untraced: untraced[index],
        traced: traced[index],
      }))
      .filter((_, index) => passes(index));
    results.push(...ofFile);
    onFile(ofFile);
  }
  client.cancel();
  rmSync(scratch, { recursive: true });
  return results;
}
