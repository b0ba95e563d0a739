import type { Trace } from "../../scenario/index.js";

/** The nearest visit that did not advance, or the nearest rewrite step that did not fail. */
export function nextStop({ walk, rewrite }: Trace, from: number, direction: 1 | -1) {
  const codes = (walk?.results ?? rewrite?.outcomes)?.codes ?? [];
  const dull = walk?.results.names.indexOf("advance") ?? rewrite?.outcomes.names.indexOf("failed");
  for (let row = from + direction; row >= 0 && row < codes.length; row += direction)
    if (codes[row] !== dull) return row;
  return undefined;
}
