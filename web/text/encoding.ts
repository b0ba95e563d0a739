import { ContextScanner } from "./syntax.js";

/**
 * Finds the first U+FFFD in a string literal, which is what a decoder makes of a byte that is not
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

/** Returns a message if the text was made from bytes that are not text in UTF-8. */
export function explainEncoding(text: string): string | undefined {
  const opening = text.trimStart().slice(0, 4096);
  if (/^ML.R/.test(opening))
    return "This is MLIR bytecode that was read as text. Open the file itself.";
  return /\0[^\0]\0[^\0]\0|^\ufffd\ufffd/.test(opening)
    ? "This is UTF-16 or binary data that was read as UTF-8. Save it as UTF-8; PowerShell's > writes UTF-16."
    : undefined;
}
