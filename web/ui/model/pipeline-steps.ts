// This file arranges the steps of a pipeline as the rows of a tree, and puts them into words.

import { cell, pipelines, type PassesTrace, type Step } from "../../scenario/index.js";
import type { Comparison, Pair } from "./comparison.js";
import { groupsOf, remembered } from "./groups.js";
import { describeOutcome } from "./steps.js";
import { capitalize, plural } from "./words.js";

const { describeStep, labelOf, pathFrom, rowsOfKind } = pipelines;

export const partsIn = ({ parents }: PassesTrace, row: number) => groupsOf(parents)(row);

const topRows = remembered((trace: PassesTrace) => pipelines.partsOf(trace, -1));

/**
 * Whether a step is an attempt that came to nothing. Attempts that explain a failed legalization do
 * not count.
 */
export function isIdle(trace: PassesTrace, row: number): boolean {
  const [kind, outcome] = [cell(trace.kinds, row), cell(trace.outcomes, row)];
  if (kind === "legalization") return outcome === "unchanged";
  if ((kind !== "pattern" && kind !== "fold") || outcome !== "failed") return false;
  const parent = trace.parents[row] ?? -1;
  const explains =
    cell(trace.kinds, parent) === "legalization" && cell(trace.outcomes, parent) === "failed";
  return !explains && partsIn(trace, row).length === 0;
}

export const countIdle = remembered((trace: PassesTrace) =>
  trace.parents.reduce((count, _, row) => count + Number(isIdle(trace, row)), 0),
);

/** Returns the rows in sight, in order. */
export function unfold(
  trace: PassesTrace,
  isOpen: (row: number) => boolean,
  isListed: (row: number) => boolean,
): number[] {
  const rows: number[] = [];
  const waiting = topRows(trace).toReversed();
  for (let row; (row = waiting.pop()) !== undefined;) {
    if (!isListed(row)) continue;
    rows.push(row);
    if (isOpen(row)) for (const part of partsIn(trace, row).toReversed()) waiting.push(part);
  }
  return rows;
}

/** Whether the step is a failure that ended the run, or holds one. */
export function isOnWayTo(trace: PassesTrace, failure: number | undefined, row: number): boolean {
  return pathFrom(trace, failure ?? -1).includes(row);
}

/** Returns one word for how a step ended, for the steps that hold others. */
export function verdictOf({ kind, outcome }: Step): string | undefined {
  if (kind === "legalization") {
    const words = { applied: "legalized", unchanged: "legal", failed: "not legalized" };
    return outcome in words ? words[outcome as keyof typeof words] : outcome;
  }
  if (outcome === "rolled-back") return "rolled back";
  if (kind !== "pass" && kind !== "driver" && kind !== "transform") return undefined;
  // Only a pass is known to have left the IR as it was.
  if (outcome === "unchanged" && kind === "transform") return "succeeded";
  return outcome === "applied" ? "changed" : outcome;
}

/** Returns what a pass has made or erased outside every step that it holds. */
function countOwnEdits({ makers, erasers }: PassesTrace, row: number): number {
  return groupsOf(makers)(row).length + groupsOf(erasers)(row).length;
}

function tellOfPass(trace: PassesTrace, row: number, { outcome }: Step): string {
  if (outcome === "unchanged") return "It changed nothing.";
  if (outcome !== "applied") return outcome === "failed" ? "It failed." : "The run stopped in it.";
  const hasSteps = partsIn(trace, row).some((part) => cell(trace.outcomes, part) === "applied");
  if (!hasSteps)
    return "It changed the IR by its own code and not through a driver, so no cause is reported. The diff shows what changed.";
  const own = countOwnEdits(trace, row);
  return own === 0
    ? "It changed the IR."
    : `It changed the IR. It also made or erased ${plural(own, "operation")} by its own code, for which no cause is reported.`;
}

export function tellOfStep(trace: PassesTrace, row: number, step: Step): string {
  const { kind, outcome, reason } = step;
  if (kind === "pass") return tellOfPass(trace, row, step);
  if (outcome === "stopped") return "The run stopped in it.";
  if (kind === "pipeline")
    return `It runs its passes on each ${step.label ?? ""} that stands directly inside the ${step.name}.`;
  if (kind === "legalization") {
    if (outcome === "unchanged") return "The conversion's target says that it is legal as it is.";
    if (outcome === "applied") return "It was not legal, and has been converted.";
    const driver = trace.parents[row] ?? -1;
    const isLeft =
      cell(trace.kinds, driver) === "driver" &&
      pipelines.failedLegalizationIn(trace, driver) !== row;
    return isLeft || cell(trace.outcomes, driver) === "applied"
      ? "It could not be legalized. It is not marked illegal either, so the partial conversion leaves it."
      : "It could not be legalized.";
  }
  if (kind === "driver" || kind === "transform") {
    if (outcome === "failed") return reason === undefined ? "It failed." : `It failed: ${reason}`;
    return outcome === "applied" ? "It changed the IR." : "It reported no change.";
  }
  return `It ${outcome === "applied" ? "was " : ""}${describeOutcome(step)}.`;
}

export function describePipelineEnding(trace: PassesTrace): string {
  const passes = rowsOfKind(trace, "pass");
  if (!trace.succeeded) {
    const failed = passes.findLast((row) => /failed|stopped/.test(cell(trace.outcomes, row)));
    return failed === undefined ? "Failed" : `Failed in ${labelOf(trace, failed)}`;
  }
  const changed = passes.filter((row) => cell(trace.outcomes, row) === "applied");
  return `${changed.length} of ${plural(passes.length, "run")} changed the IR`;
}

export function comparePipelines(traces: Pair<PassesTrace>): Comparison {
  const [first, second] = traces;
  const [left = [], right = []] = traces.map((trace) => rowsOfKind(trace, "pass"));
  const spell = (trace: PassesTrace, row: number | undefined) =>
    row === undefined ? "nothing more" : describeStep(trace, row);
  const identify = (trace: PassesTrace, row = -1) =>
    [pipelines.detailsOf(trace, row, "options")[0]?.text, trace.origins[row]].join();
  const index = Array.from({ length: Math.max(left.length, right.length) }).findIndex(
    (_, at) => identify(first, left[at]) !== identify(second, right[at]),
  );
  const failures = traces.flatMap((trace, side) => (trace.succeeded ? [] : side ? "B" : "A"));
  const isSame = first.after.text === second.after.text;
  const result =
    failures.length > 0
      ? `${failures.join(" and ")} failed.`
      : `The results ${isSame ? "are the same" : "differ"}.`;
  if (index < 0) return { sentences: ["Both run the same passes.", result] };
  const [ours, theirs] = [spell(first, left[index]), spell(second, right[index])];
  const parting =
    ours === theirs
      ? `${capitalize(ours)} has other options in B.`
      : `Where A runs ${ours}, B runs ${theirs}.`;
  return { rows: [left[index], right[index]], sentences: [parting, result] };
}
