import { InvalidArgumentError, Option, type Command } from "commander";
import {
  DRIVERS,
  ITERATORS,
  NO_LIMIT,
  ORDERS,
  REGION_SIMPLIFICATIONS,
  STRICTNESSES,
  UNITS,
} from "../scenario/index.js";

const MAX_INTEGER = 2 ** 31 - 1;
const MAX_TIMEOUT_SECONDS = 2_000_000;

export function integer(least: number, most = MAX_INTEGER) {
  return (text: string) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Expected a whole number from ${least} to ${most}.`);
  };
}

const limit = (text: string) => (text === String(NO_LIMIT) ? NO_LIMIT : integer(1)(text));
const collect = (item: string, earlier: string[] = []) => [...earlier, item];
const choice = (flags: string, help: string, choices: readonly string[]) =>
  new Option(flags, help).choices(choices);

/** A repeated flag means "or". */
function selector(flag: string, help: string): Option {
  return new Option(`${flag} <SEL>`, help).argParser((text, earlier: string | undefined) => {
    if (text.trim() === "")
      throw new InvalidArgumentError("Expected a selector, such as arith.addi or arith.*.");
    return earlier === undefined ? text : `${earlier}, ${text}`;
  });
}

function range(text: string) {
  const [, begin, end] = /^(\d{1,9}):(\d{1,9})$/.exec(text) ?? [];
  if (!begin || !end) throw new InvalidArgumentError("Expected two indices, such as 1:3.");
  return { begin: Number(begin), end: Number(end) };
}

export function timeoutFlag(): Option {
  return new Option(
    "--timeout <SECONDS>",
    "stop the engine after this long (default: 10, and 4 more for each MB)",
  ).argParser((text) => {
    if (Number(text) > 0 && Number(text) <= MAX_TIMEOUT_SECONDS) return Number(text);
    throw new InvalidArgumentError(`Expected a number above 0, up to ${MAX_TIMEOUT_SECONDS}.`);
  });
}

export function addInputFlags(command: Command): Command {
  return command
    .argument("<FILE>", "IR as text or bytecode, or - for standard input")
    .option("--piece <N>", "which piece of a split file or a log of dumps, from 1", integer(1))
    .option("--no-verify", "go on with IR that does not verify")
    .addOption(timeoutFlag());
}

function traversalFlags(prefix: string): Option[] {
  const named = (name: string) =>
    prefix ? `inner${name.charAt(0).toUpperCase()}${name.slice(1)}` : name;
  return [
    choice(`--${prefix}order <ORDER>`, "default: post", ORDERS),
    choice(`--${prefix}unit <UNIT>`, "what the callback is given (default: op)", UNITS),
    choice(`--${prefix}iterator <ITERATOR>`, "default: forward", ITERATORS),
    new Option(`--${prefix}stages`, "call back before, between and after regions").conflicts(
      named("order"),
    ),
    selector(`--${prefix}filter`, "call back only on these"),
    selector(`--${prefix}skip`, "return skip on these"),
    selector(`--${prefix}interrupt`, "return interrupt on these"),
  ];
}

export function addWalkFlags(command: Command): Command {
  const rules = [
    ...traversalFlags(""),
    selector("--erase", "erase these"),
    new Option(
      "--range <BEGIN:END>",
      "with a block as the root: only these of its operations",
    ).argParser(range),
    ...traversalFlags("inner-").map((option) =>
      option.helpGroup("A walk that each callback starts:"),
    ),
  ];
  const script = new Option("--script <F.js>", "run this script in place of the rules").conflicts(
    rules.map((rule) => rule.attributeName()),
  );
  addInputFlags(command).addOption(selector("--root", "start from the first match in pre-order"));
  for (const option of [...rules, script]) command.addOption(option);
  return command;
}

export function greedyFlags(): Option[] {
  return [
    new Option("--top-down", "seed the worklist in pre-order"),
    new Option("--max-iterations <N>", "default: 10; -1 for no limit").argParser(limit),
    new Option("--max-rewrites <N>", "in each iteration (default: -1, no limit)").argParser(limit),
    new Option("--no-fold", "do not fold"),
    new Option("--no-cse-constants", "do not merge or move constants"),
    choice(
      "--strictness <OPS>",
      "which operations may join the worklist (default: any)",
      STRICTNESSES,
    ),
    choice("--region-simplify <LEVEL>", "default: aggressive", REGION_SIMPLIFICATIONS),
  ];
}

export function addRewriteFlags(command: Command): Command {
  addInputFlags(command)
    .addOption(selector("--root", "rewrite inside the first match in pre-order"))
    .addOption(choice("--driver <DRIVER>", "default: greedy", DRIVERS))
    .option("--canonicalize", "add the dialects' canonicalization patterns")
    .option("--patterns <FILE>", "add the patterns of a .pdll, .mlir or .js file", collect)
    .option("--disable <NAME>", "switch one pattern off", collect)
    .option("--check", "verify after each step, and check what patterns report");
  for (const option of greedyFlags()) command.addOption(option.helpGroup("The greedy driver:"));
  return command;
}
