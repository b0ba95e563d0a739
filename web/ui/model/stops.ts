import type { Trace } from "../../scenario/index.js";
import { remembered } from "./groups.js";

/** The nearest visit that did not advance, or the nearest rewrite step that did not fail. */
export function nextStop({ walk, rewrite }: Trace, from: number, direction: 1 | -1) {
  const codes = (walk?.results ?? rewrite?.outcomes)?.codes ?? [];
  const dull = walk?.results.names.indexOf("advance") ?? rewrite?.outcomes.names.indexOf("failed");
  for (let row = from + direction; row >= 0 && row < codes.length; row += direction)
    if (codes[row] !== dull) return row;
  return undefined;
}

/** Asked at every step, which is too often to search a million rows. -1 if there is none. */
export const lastStop = remembered((trace: Trace) => {
  const count = (trace.walk ?? trace.rewrite)?.nodes.length ?? 0;
  return nextStop(trace, count, -1) ?? -1;
});
