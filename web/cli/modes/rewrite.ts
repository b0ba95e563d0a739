import type { Command } from "commander";
import { DRIVER_TABLE, REWRITE_OPTIONS, stepAt, type Driver } from "../../scenario/index.js";
import { EXIT, Failure } from "../failure.js";
import { addInputFlags, collect, flagsOf } from "../flags.js";
import { readPatternFile } from "../input.js";
import { write } from "../output.js";
import type { Flags } from "./mode.js";
import type { TracedEntry } from "./traced.js";

const driverFlags = () =>
  Object.entries(DRIVER_TABLE).flatMap(([driver, { options }]) =>
    flagsOf(options).map((flag) => ({ driver, flag })),
  );

function addFlags(command: Command): Command {
  addInputFlags(command);
  for (const flag of flagsOf(REWRITE_OPTIONS)) command.addOption(flag);
  command
    .option("--patterns <FILE>", "add the patterns of a .pdll, .mlir or .js file", collect)
    .option("--disable <NAME>", "switch one pattern off", collect);
  for (const { driver, flag } of driverFlags())
    command.addOption(flag.helpGroup(`The ${driver} driver:`));
  return command;
}

const pathsOf = ({ patterns = [] }: Flags) => patterns as string[];

async function settingsOf(flags: Flags, command: Command): Promise<Flags> {
  const { disable, ...settings } = flags;
  const chosen = (flags.driver as Driver | undefined) ?? REWRITE_OPTIONS.driver.initial;
  const misplaced = driverFlags().find(
    ({ driver, flag }) =>
      driver !== chosen && command.getOptionValueSource(flag.attributeName()) === "cli",
  );
  if (misplaced) {
    throw new Failure(
      `error: ${misplaced.flag.long ?? ""} is an option of the ${misplaced.driver} driver, and not of the ${chosen} driver`,
      EXIT.usage,
    );
  }
  const patterns = await Promise.all(pathsOf(flags).map(readPatternFile));
  return { ...settings, disabled: disable, patterns };
}

export const REWRITE_COMMAND: TracedEntry<"rewrite"> = {
  name: "rewrite",
  description: "run a rewrite driver, and print the resulting IR",
  addFlags,
  settingsOf,
  pathsOf,
  print: ({ after }) => write(`${after.text}\n`),
  json(rewrite, outline) {
    const { after, converged, ending, iterationCount, omittedSteps, catalogue } = rewrite;
    const patterns = catalogue.filter(
      ({ attempts, origin }) => attempts > 0 || origin !== "canonicalization",
    );
    return {
      listName: "events",
      item: (row) => stepAt(outline, rewrite, row),
      fields: {
        ir: after.text,
        converged,
        ending,
        iterations: iterationCount,
        omittedSteps,
        patterns,
      },
    };
  },
  emptyJson: { events: [], ir: null, converged: false, ending: "stopped" },
};
