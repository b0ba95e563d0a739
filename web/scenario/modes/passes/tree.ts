// These functions read the steps of a pipeline as a tree. Rows are in pre-order, so a step's parts
// follow it.

import { cell, type PassesTrace, type StepTrace } from "../../trace.js";

type DetailKind = PassesTrace["detailKinds"]["names"][number];

/** Returns the row after the last step that is inside `row`. */
export function endOf({ parents }: StepTrace, row: number): number {
  let end = row + 1;
  while (end < parents.length && (parents[end] ?? -1) >= row) end++;
  return end;
}

/**
 * Returns the steps directly inside `row`. For -1 it returns the steps that are inside no other.
 */
export function partsOf(trace: StepTrace, row: number): number[] {
  const parts: number[] = [];
  for (let part = row + 1, end = endOf(trace, row); part < end; part++)
    if (trace.parents[part] === row) parts.push(part);
  return parts;
}

/** Returns `row` and the steps around it, from the inside out. */
export function pathFrom({ parents }: StepTrace, row: number): number[] {
  const path: number[] = [];
  for (let step = row; step >= 0; step = parents[step] ?? -1) path.push(step);
  return path;
}

/** Returns the innermost pass that `row` is or is in. */
export function passOf(trace: PassesTrace, row: number): number | undefined {
  return pathFrom(trace, row).find((step) => cell(trace.kinds, step) === "pass");
}

export function rowsOfKind({ kinds }: StepTrace, kind: (typeof kinds.names)[number]): number[] {
  const code = kinds.names.indexOf(kind);
  const rows: number[] = [];
  for (let row = -1; (row = kinds.codes.indexOf(code, row + 1)) >= 0;) rows.push(row);
  return rows;
}

export interface Detail {
  text: string;
  /** These are the operations that a handle pointed to. */
  payload: number[];
}

const detailIndexes = new WeakMap<PassesTrace, Map<number, (Detail & { kind: DetailKind })[]>>();

function indexDetails(trace: PassesTrace) {
  const all = Array.from(trace.detailTexts, (text, row) => ({
    kind: cell(trace.detailKinds, row),
    text: trace.details[text] ?? "",
    payload: [] as number[],
  }));
  trace.payloadNodes.forEach((node, row) =>
    all[trace.payloadDetails[row] ?? -1]?.payload.push(node),
  );
  const byStep = new Map<number, typeof all>();
  all.forEach((detail, row) => {
    const step = trace.detailSteps[row] ?? -1;
    if (!byStep.get(step)?.push(detail)) byStep.set(step, [detail]);
  });
  detailIndexes.set(trace, byStep);
  return byStep;
}

export function detailsOf(trace: PassesTrace, row: number, kind: DetailKind): Detail[] {
  const index = detailIndexes.get(trace) ?? indexDetails(trace);
  return index.get(row)?.filter((detail) => detail.kind === kind) ?? [];
}

export const operationOf = ({ strings, names }: StepTrace, row: number) =>
  strings[names[row] ?? -1] ?? "";

/** Returns the name of a pass, a pipeline, a driver or a pattern. */
export const labelOf = ({ strings, labels, catalogue, patterns }: StepTrace, row: number) =>
  strings[labels[row] ?? -1] ?? catalogue[patterns[row] ?? -1]?.name ?? "";

export function symbolOf(trace: PassesTrace, row: number): string | undefined {
  const [symbol] = detailsOf(trace, row, "symbol");
  return symbol && `@${symbol.text}`;
}

/** Names a step, as in "pass 'cse' on 'func.func' @main". */
export function describeStep(trace: PassesTrace, row: number): string {
  const [label, operation] = [labelOf(trace, row), `'${operationOf(trace, row)}'`];
  const subject = [operation, symbolOf(trace, row)].filter(Boolean).join(" ");
  return {
    pipeline: `the pass manager on ${subject}`,
    pass: `pass '${label}' on ${subject}`,
    driver: `the ${label} driver on ${operation}`,
    legalization: `the legalization of ${operation}`,
    transform: `the transform operation ${operation}`,
    pattern: `${label ? `pattern '${label}'` : "a pattern"} on ${operation}`,
    fold: `the fold of ${operation}`,
    "dead-code": `dead code removal on ${operation}`,
    constant: `the CSE of constants on ${operation}`,
    "unreachable-blocks": "the removal of unreachable blocks",
    "region-simplification": "region simplification",
  }[cell(trace.kinds, row)];
}

/** Names a step as `describeStep` does, and adds its number and the pass that it is in. */
export function locateStep(trace: PassesTrace, row: number): string {
  const pass = passOf(trace, row) ?? row;
  const within = pass === row ? "" : `, in ${describeStep(trace, pass)}`;
  return `${describeStep(trace, row)} at step ${row + 1}${within}`;
}
