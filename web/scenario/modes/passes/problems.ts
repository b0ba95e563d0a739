// This file holds what a pipeline's run has to tell: MLIR's diagnostics, each with the steps that
// led to it.

import {
  cell,
  isError,
  problemOf,
  type Note,
  type Outline,
  type PassesTrace,
  type Problem,
  type StepTrace,
} from "../../trace.js";
import { explainLegalization, failedLegalizationIn, leftOverCasts } from "./legalization.js";
import { describeStep, labelOf, locateStep, passOf, rowsOfKind } from "./tree.js";

/** Only this many remarks become problems. The rest are shown with their passes in the trace. */
const MAX_REMARKS = 50;
const MAX_CASTS = 5;

export function noteOn(trace: StepTrace, outline: Outline, step: number, message: string): Note {
  const node = trace.origins[step] ?? -1;
  const place = { line: outline.lines[node] ?? 0, column: outline.columns[node] ?? 0 };
  return { message, place, step };
}

export function notesOnLegalization(trace: StepTrace, outline: Outline, row: number): Note[] {
  return explainLegalization(trace, row).map(({ step, message }) =>
    noteOn(trace, outline, step, message),
  );
}

function notesOnCasts(trace: PassesTrace, outline: Outline, from = 0): Note[] {
  return leftOverCasts(trace)
    .filter(({ step }) => step >= from)
    .slice(0, MAX_CASTS)
    .map(({ line, step }) => {
      const message = `the cast at line ${line} of the result was needed by ${locateStep(trace, step)}`;
      return noteOn(trace, outline, step, message);
    });
}

function explainError(
  trace: PassesTrace,
  outline: Outline,
  { problem, step, isVerifiers }: PassesTrace["remarks"][number],
): Problem {
  if (step < 0) return problem;
  const note = (row: number, message: string) => noteOn(trace, outline, row, message);
  if (isVerifiers) {
    const blame = note(step, `the IR does not verify after ${locateStep(trace, step)}`);
    const notes = [...problem.notes, blame];
    return { ...problem, kind: "verify", step, notes, remedy: "no-verify" };
  }
  const isConversion = cell(trace.kinds, step) === "driver";
  const isAboutCast = isConversion && problem.message.includes("unresolved materialization");
  const failed = isConversion && !isAboutCast ? failedLegalizationIn(trace, step) : undefined;
  const culprit = isConversion ? (passOf(trace, step) ?? step) : step;
  const notes = [
    ...problem.notes,
    note(culprit, `in ${locateStep(trace, culprit)}`),
    ...(failed === undefined ? [] : notesOnLegalization(trace, outline, failed)),
    ...(isAboutCast ? notesOnCasts(trace, outline, step) : []),
  ];
  return { ...problem, step: failed ?? step, notes };
}

function silentFailure(trace: PassesTrace, outline: Outline): Problem {
  const step = rowsOfKind(trace, "pass").findLast((row) => cell(trace.outcomes, row) === "failed");
  if (step === undefined) return problemOf("pass", "the pipeline failed, and gave no reason");
  const { message, place } = noteOn(trace, outline, step, describeStep(trace, step));
  return problemOf("pass", `${message} failed, and gave no reason`, { place, step });
}

/**
 * Returns advice on casts that are left in the result. Casts are usual between conversions, and a
 * surprise only after the pass that removes them.
 */
function adviseOnCasts(trace: PassesTrace, outline: Outline): Problem[] {
  const reconciles = (row: number) => labelOf(trace, row) === "reconcile-unrealized-casts";
  const count = rowsOfKind(trace, "pass").some(reconciles) ? leftOverCasts(trace).length : 0;
  if (count === 0) return [];
  const casts = count === 1 ? "1 cast is" : `${count} casts are`;
  const message = `${casts} left over: what makes or uses their values has not been converted`;
  return [problemOf("advice", message, { severity: "note", notes: notesOnCasts(trace, outline) })];
}

/**
 * Returns the problems of a run. There is an error among them if the pipeline failed, and none if
 * it succeeded.
 */
export function problemsOfRun(trace: PassesTrace, outline: Outline, hasEnded: boolean): Problem[] {
  const errors = trace.remarks.filter(({ problem }) => isError(problem));
  const failures = trace.succeeded
    ? []
    : errors.map((error) => explainError(trace, outline, error));
  if (hasEnded && !trace.succeeded && failures.length === 0)
    failures.push(silentFailure(trace, outline));
  const others = trace.remarks
    .filter(({ problem }) => trace.succeeded || !isError(problem))
    .slice(0, MAX_REMARKS)
    .map(({ problem, step }): Problem => {
      // A pass may report an error and go on, and mlir-opt then succeeds.
      const severity = isError(problem) ? "warning" : problem.severity;
      return { ...problem, severity, ...(step >= 0 && { step }) };
    });
  return [...failures, ...others, ...(trace.succeeded ? adviseOnCasts(trace, outline) : [])];
}
