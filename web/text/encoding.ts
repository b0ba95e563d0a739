import { ContextScanner } from "./syntax.js";

/**
 * Where a string literal first has U+FFFD, which is what a decoder makes of a byte that is not
 * UTF-8. In a comment it changes nothing, and anywhere else MLIR's parser objects to it.
 */
export function findLostByte(text: string): { line: number; column: number } | undefined {
  const scanner = new ContextScanner(text);
  for (const { index } of text.matchAll(/\ufffd/g)) {
    if (scanner.at(index) !== "string") continue;
    const lines = text.slice(0, index).split("\n");
    return { line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
  }
  return undefined;
}
