// A Trace is stored as columns. These functions make an object of one row, for what is shown or
// printed.

import { cell, type Outline, type StepTrace, type WalkTrace } from "./trace.js";

/** Names a node, as in `scf.if`, `scf.if region 1` or `scf.if region 1 block 0`. */
export function nodeName(outline: Outline, node: number): string {
  const index = outline.indices[node] ?? 0;
  const kind = cell(outline.kinds, node);
  if (kind === "op") return outline.strings[outline.names[node] ?? 0] ?? "";
  return `${nodeName(outline, outline.parents[node] ?? 0)} ${kind} ${index}`;
}

/**
 * Returns a node's line, or null if it has no text, as an implicit module or a node that a run
 * created has none.
 */
export function nodeLine(outline: Outline, node: number): number | null {
  return outline.lines[node] || null;
}

export interface Visit {
  node: number;
  name: string;
  line: number | null;
  result: WalkTrace["result"];
  /** In a stage walk, this counts the operation's regions that are done. */
  stage?: number;
  /** This counts the walks that enclose the visit's own walk. */
  depth: number;
  erased: boolean;
}

function newNodeName({ newNodes }: WalkTrace, node: number): string {
  const { kind = "op", name = "", index = 0 } = newNodes[node] ?? {};
  return kind === "op" ? name : `${name} ${kind} ${index}`;
}

export function visitAt(outline: Outline, walk: WalkTrace, row: number): Visit {
  const node = walk.nodes[row] ?? 0;
  const stage = walk.stages[row] ?? -1;
  return {
    node,
    name: node < outline.lines.length ? nodeName(outline, node) : newNodeName(walk, node),
    line: nodeLine(outline, node),
    result: cell(walk.results, row),
    ...(stage >= 0 && { stage }),
    depth: walk.walkDepths[walk.walks[row] ?? 0] ?? 0,
    erased: walk.erasedAt[node] === row,
  };
}

export interface Change {
  kind: StepTrace["changeKinds"]["names"][number];
  node: number;
  name: string;
  /** For a replacement, this is the operation that defines the first new value, or -1. */
  other: number;
}

export interface Step {
  iteration: number;
  kind: StepTrace["kinds"]["names"][number];
  outcome: StepTrace["outcomes"]["names"][number];
  /** This is the step that holds this one, if any. */
  parent?: number;
  /** This is the name of a pass or a driver. */
  label?: string;
  pattern?: string;
  benefit?: number;
  /** This says why the pattern failed, if it said. */
  reason?: string;
  node: number;
  name: string;
  /**
   * These are the node of the input that the operation is or was made from, and that node's line.
   */
  origin: number;
  line: number | null;
  changes: Change[];
}

export function stepAt(outline: Outline, steps: StepTrace, row: number): Step {
  const { strings, firstChanges, changeNodes } = steps;
  const pattern = steps.catalogue[steps.patterns[row] ?? -1];
  const reason = strings[steps.reasons[row] ?? -1];
  const label = strings[steps.labels[row] ?? -1];
  const parent = steps.parents[row] ?? -1;
  const origin = steps.origins[row] ?? -1;
  const first = firstChanges[row] ?? 0;
  const changes = Array.from(
    changeNodes.subarray(first, first + (steps.changeCounts[row] ?? 0)),
    (node, offset) => ({
      kind: cell(steps.changeKinds, first + offset),
      node,
      name: strings[steps.changeNames[first + offset] ?? -1] ?? "",
      other: steps.changeOthers[first + offset] ?? -1,
    }),
  );
  return {
    iteration: steps.iterations[row] ?? 0,
    kind: cell(steps.kinds, row),
    outcome: cell(steps.outcomes, row),
    ...(parent >= 0 && { parent }),
    ...(label !== undefined && { label }),
    ...(pattern && { pattern: pattern.name, benefit: pattern.benefit }),
    ...(reason !== undefined && { reason }),
    node: steps.nodes[row] ?? -1,
    name: strings[steps.names[row] ?? -1] ?? "",
    origin,
    line: nodeLine(outline, origin),
    changes,
  };
}
