import {
  cell,
  type Column,
  type Listing,
  type RewriteTrace,
  type Step,
} from "../../scenario/index.js";
import { SIGNS, type Tone } from "./fates.js";
import { groupsOf, remembered } from "./groups.js";
import { nameAndLine } from "./outline.js";
import { plural } from "./words.js";

export const STEP_KINDS: Record<Step["kind"], string> = {
  pattern: "pattern",
  fold: "fold",
  "dead-code": "dead code removal",
  constant: "constant merged or moved",
  "unreachable-blocks": "unreachable block removal",
  "region-simplification": "region simplification",
  pipeline: "nest",
  pass: "pass",
  driver: "driver",
  legalization: "legalize",
  transform: "transform",
};

export function stepTitle({ kind, pattern, label, name }: Step): string {
  if (kind === "transform") return name.replace(/^transform\./, "");
  if (label !== undefined) return kind === "pass" ? label : `${label} ${STEP_KINDS[kind]}`;
  return pattern ?? STEP_KINDS[kind];
}

/** Describes a step, as in `AddToSub on arith.addi at line 2`. */
export function describeStep(step: Step): string {
  const subject =
    step.node === step.origin || step.line === null
      ? nameAndLine(step.name, step.line)
      : `the new ${step.name} (from line ${step.line})`;
  return `${stepTitle(step)} on ${subject}`;
}

export function describeOutcome({ outcome, reason }: Step): string {
  if (outcome === "applied") return "applied";
  if (outcome === "unchanged") return "changed nothing";
  if (outcome === "rolled-back") return "was rolled back";
  if (outcome === "stopped") return "was running when the run stopped";
  return reason === undefined ? "failed, and gave no reason" : `failed: ${reason}`;
}

/** A timeline marks each outcome with this tone and sign. */
export const OUTCOME_MARKS: Record<Step["outcome"], { tone: Tone; sign: string }> = {
  applied: { tone: "changed", sign: "✓" },
  failed: { tone: "unreached", sign: "–" },
  stopped: { tone: "stopped", sign: SIGNS.stopped },
  unchanged: { tone: "unreached", sign: "=" },
  "rolled-back": { tone: "skip", sign: "↶" },
};

export function describeEnding({ ending, iterationCount }: RewriteTrace): string {
  const iterations = plural(iterationCount, "iteration");
  return {
    converged: `Converged in ${iterations}`,
    walked: "Made its one pass",
    converted: "Converted",
    "not-legalized": "Failed to legalize",
    "out-of-iterations": "Not converged: too few iterations",
    cycle: "Never ends: a cycle",
    "endless-fold": "Never ends: an endless fold",
    growth: "Never ends: the IR only grows",
    "too-long": "Stopped: it ran too long",
    stopped: "Stopped early",
  }[ending];
}

/** Returns the steps that are not failed attempts. */
export const effectiveSteps = remembered(({ outcomes }: RewriteTrace) =>
  Int32Array.from(outcomes.codes.keys()).filter((row) => cell(outcomes, row) !== "failed"),
);

/**
 * Returns the visit or step at which a hazard or a failure ended the run, given the column of
 * outcomes.
 */
export const stoppedAt = remembered(({ codes, names }: Column<string>) => {
  const row = codes.lastIndexOf(names.indexOf("stopped"));
  return row < 0 ? undefined : row;
});

export function lineInListing({ nodes, lines }: Listing, node: number): number | undefined {
  const [row = -1] = groupsOf(nodes)(node);
  return lines[row];
}

/** Returns the operation that starts on this line of printed IR. */
export function nodeInListing({ nodes, lines }: Listing, line: number): number | undefined {
  return nodes[lines.indexOf(line)];
}

/**
 * Whether a step is a failed attempt of one of MLIR's own patterns. Those are many, and seldom what
 * the reader is looking for.
 */
export function isBuiltInFailure(rewrite: RewriteTrace, row: number): boolean {
  const pattern = rewrite.catalogue[rewrite.patterns[row] ?? -1];
  return pattern?.origin === "canonicalization" && cell(rewrite.outcomes, row) === "failed";
}
