// This file holds what there is to say about a run of the conversion driver, beyond MLIR's own
// error.

import { stepAt } from "../../rows.js";
import {
  adviceNote,
  problemOf,
  type Outline,
  type Problem,
  type RewriteTrace,
} from "../../trace.js";
import { failedLegalizationIn } from "../passes/legalization.js";
import { notesOnLegalization } from "../passes/problems.js";
import { rowsOfKind } from "../passes/tree.js";

/** Every other step of a conversion is a part of this first one. */
const DRIVER_STEP = 0;

const ABOUT_CAST =
  "a value changed its type, and no materialization of the type converter could change it back: add one, or convert the operation that is named too";

/** MLIR puts a cast of nothing in the place of a result that was erased while it was still used. */
function explainErasure(outline: Outline, trace: RewriteTrace, problem: Problem) {
  const { line, column } = problem.place;
  const erasures = rowsOfKind(trace, "pattern").flatMap((step) => {
    const { pattern = "", outcome, changes, origin } = stepAt(outline, trace, step);
    const isReplaced = (node: number) =>
      changes.some((change) => change.kind === "replaced" && change.node === node);
    return changes
      .filter(({ kind, node }) => outcome === "applied" && kind === "erased" && !isReplaced(node))
      .map(({ node, name }) => ({
        step,
        pattern,
        name,
        origin: node < outline.lines.length ? node : origin,
      }));
  });
  const onLine = erasures.filter(({ origin }) => outline.lines[origin] === line);
  const found =
    onLine.findLast(({ origin }) => (outline.columns[origin] ?? 0) <= column) ?? onLine[0];
  if (!found) return undefined;
  const message = `pattern '${found.pattern}' erased '${found.name}', which still has uses: replace it, or erase its users too`;
  const note = { message, place: problem.place, step: found.step };
  return { ...problem, step: found.step, notes: [...problem.notes, note] };
}

/** Adds to MLIR's error the steps that led to it. */
export function explainConversion(
  outline: Outline,
  trace: RewriteTrace,
  problem: Problem,
): Problem {
  const erasure = problem.message.includes("materialization from () to")
    ? explainErasure(outline, trace, problem)
    : undefined;
  if (erasure) return erasure;
  if (problem.message.includes("unresolved materialization"))
    return { ...problem, notes: [...problem.notes, adviceNote(ABOUT_CAST)] };
  const step = failedLegalizationIn(trace, DRIVER_STEP);
  if (step === undefined) return problem;
  const reasons = notesOnLegalization(trace, outline, step);
  return { ...problem, step, notes: [...problem.notes, ...reasons] };
}

/** A partial conversion succeeds even if every pattern was undone, which looks like a fault. */
export function adviseOnConversion(outline: Outline, trace: RewriteTrace): Problem[] {
  const rolledBack = trace.outcomes.names.indexOf("rolled-back");
  const undone = rowsOfKind(trace, "pattern").find(
    (row) => trace.outcomes.codes[row] === rolledBack,
  );
  const step = trace.parents[undone ?? -1] ?? -1;
  if (step < 0 || trace.before.text !== trace.after.text) return [];
  const notes = notesOnLegalization(trace, outline, step);
  const message = "nothing was converted: what a pattern makes has to be legal, or it is undone";
  return [problemOf("advice", message, { severity: "note", step, notes })];
}
