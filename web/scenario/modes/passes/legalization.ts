// This file works out why a dialect conversion could not legalize an operation, read from the steps
// that it took.

import { cell, type PassesTrace, type StepTrace } from "../../trace.js";
import { labelOf, operationOf, partsOf, rowsOfKind } from "./tree.js";

export interface Reason {
  step: number;
  message: string;
  /** This many other reasons lie above this one, each explained by the next. */
  depth: number;
}

const MAX_REASONS = 24;
const CAST = "builtin.unrealized_conversion_cast";

const hasFailed = (trace: StepTrace, row: number) =>
  cell(trace.kinds, row) === "legalization" && cell(trace.outcomes, row) === "failed";

/** Returns the legalization that ended the conversion, or the pattern, at `row`. */
export function failedLegalizationIn(trace: StepTrace, row: number): number | undefined {
  const last = partsOf(trace, row).at(-1);
  return last !== undefined && hasFailed(trace, last) ? last : undefined;
}

function hasMade(trace: StepTrace, step: number, node: number | undefined): boolean {
  const first = trace.firstChanges[step] ?? 0;
  return trace.changeNodes
    .subarray(first, first + (trace.changeCounts[step] ?? 0))
    .some(
      (changed, offset) =>
        changed === node && cell(trace.changeKinds, first + offset) === "inserted",
    );
}

function* explainAttempt(trace: StepTrace, step: number, depth: number): Generator<Reason> {
  const who = cell(trace.kinds, step) === "fold" ? "its fold" : `pattern '${labelOf(trace, step)}'`;
  const reason = trace.strings[trace.reasons[step] ?? -1];
  const inner = failedLegalizationIn(trace, step);
  if (inner !== undefined) {
    const verb = hasMade(trace, step, trace.nodes[inner]) ? "made" : "changed";
    const message = `${who} ${verb} '${operationOf(trace, inner)}', which could not be legalized`;
    yield { step, message, depth };
    yield* explain(trace, inner, depth + 1);
    return;
  }
  const undone = cell(trace.outcomes, step) === "rolled-back" ? ", and was rolled back" : "";
  const why = reason === undefined ? " without giving a reason" : `: ${reason}`;
  yield { step, message: `${who} failed${undone}${why}`, depth };
}

function* explain(trace: StepTrace, row: number, depth: number): Generator<Reason> {
  const verdict = trace.strings[trace.reasons[row] ?? -1] ?? "";
  yield { step: row, message: `for '${operationOf(trace, row)}', ${verdict}`, depth };
  for (const step of partsOf(trace, row)) {
    // These failures are not worth telling: most operations have no fold, and a pattern without a
    // root is tried on everything.
    const isRoutine = !trace.catalogue[trace.patterns[step] ?? -1]?.root;
    if (!isRoutine || cell(trace.outcomes, step) !== "failed")
      yield* explainAttempt(trace, step, depth + 1);
  }
}

export function explainLegalization(trace: StepTrace, row: number): Reason[] {
  const reasons: Reason[] = [];
  for (const reason of explain(trace, row, 0)) if (reasons.push(reason) === MAX_REASONS) break;
  return reasons;
}

/**
 * Returns the casts in the result that a conversion has made, each with the step that needed it.
 */
export function leftOverCasts(trace: PassesTrace): { line: number; step: number }[] {
  const name = trace.details.indexOf(CAST);
  if (name < 0 || rowsOfKind(trace, "legalization").length === 0) return [];
  return Array.from(trace.after.nodes.entries())
    .filter(([, node]) => trace.madeNames[node] === name)
    .map(([row, node]) => ({ line: trace.after.lines[row] ?? 0, step: trace.makers[node] ?? -1 }));
}
