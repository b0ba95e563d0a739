// In large IR, a step is shown with only the function that it works in. This file estimates from a
// Trace how much that prints for each step, so that a replay can choose how many steps to cover.

import type { Scenario } from "./schema.js";
import { cell, type Outline, type Trace } from "./trace.js";

/** Smaller IR is always shown whole, because printing all of it takes no noticeable time. */
const LARGE_IR_BYTES = 2 ** 18;

/** A LocalPlan has one row for each step. */
export interface LocalPlan {
  /** A local replay is expected to print this many bytes for the step. */
  bytes: Int32Array;
  /** This is 1 if the step seems to work in a function that is at most half of the IR. */
  isLocal: Uint8Array;
}

/** Returns, for each node, the outermost operation around it that is no module, or -1. */
function findFunctions({ kinds, names, strings, ends }: Outline): Int32Array {
  const functions = new Int32Array(ends.length).fill(-1);
  for (let node = 0; node < ends.length; node++) {
    const isModule = /^(builtin|gpu|spirv)\.module$/.test(strings[names[node] ?? -1] ?? "");
    if (isModule || cell(kinds, node) !== "op") continue;
    const end = ends[node] ?? node + 1;
    functions.fill(node, node, end);
    node = end - 1;
  }
  return functions;
}

/** Returns nothing if the IR is small, or if no step would gain by being shown locally. */
export function planLocalReplay(
  scenario: Scenario,
  { outline, rewrite, passes }: Trace,
): LocalPlan | undefined {
  const trace = rewrite ?? passes;
  // Without the verifier, only a look at all of the IR shows whether its custom form is safe.
  if (!outline || !trace || !scenario[rewrite ? "rewrite" : "passes"].verify) return undefined;
  const wholeBytes = Math.max(trace.before.text.length, trace.after.text.length);
  if (wholeBytes < LARGE_IR_BYTES) return undefined;
  const functions = findFunctions(outline);
  const { length } = trace.nodes;
  const plan = { bytes: new Int32Array(length), isLocal: new Uint8Array(length) };
  const homes = new Int32Array(length);
  const printed = new Set<number>();
  for (let step = 0; step < length; step++) {
    // An operation of unknown origin is taken to lie where the step around this one works.
    const home = functions[trace.origins[step] ?? -1] ?? homes[trace.parents[step] ?? -1] ?? -1;
    homes[step] = home;
    const kind = cell(trace.kinds, step);
    if (home < 0 || kind === "transform") continue;
    const share = ((outline.ends[home] ?? home) - home) / functions.length;
    const isFirst = printed.size < printed.add(home).size;
    const hasChanged = cell(trace.outcomes, step) === "applied" || trace.changeCounts[step] !== 0;
    const prints = kind === "pass" || kind === "driver" ? 2 : Number(isFirst) + Number(hasChanged);
    plan.bytes[step] = prints * share * wholeBytes;
    plan.isLocal[step] = Number(share <= 0.5);
  }
  return plan.isLocal.includes(1) ? plan : undefined;
}
