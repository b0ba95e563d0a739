import { lineEndings, strayCharacters } from "./characters.js";
import { applyEdits, type Cleaner, type Kind } from "./edit.js";
import { lineCounter } from "./lines.js";
import { datedPrefixes, gutters, namePrefixes, quotingMarks, timePrefixes } from "./prefixes.js";
import { fences, leadingProse, trailingProse } from "./prose.js";
import { shellCommands, toolMessages } from "./terminal.js";

export interface SetAside {
  /** The first line concerned, from 1. */
  line: number;
  message: string;
}

const CLEANERS: Cleaner[] = [
  lineEndings,
  strayCharacters,
  datedPrefixes,
  quotingMarks,
  timePrefixes,
  namePrefixes,
  gutters,
  shellCommands,
  toolMessages,
  fences,
];

/** These take whatever is left, so they wait until the others have found nothing. */
const LAST_RESORTS: Cleaner[] = [leadingProse, trailingProse];

/** Clutter comes in layers, such as a log quoted in a mail. The bound keeps the time linear. */
const MAX_ROUNDS = 16;

type Tally = Map<Kind, { first: number; latest: number; count: number }>;

function runCleaner(text: string, cleaner: Cleaner, tally: Tally): string {
  const lineAt = lineCounter(text);
  return applyEdits(text, cleaner(text), ({ start, end, kind }) => {
    if (!kind) return;
    for (const { index } of text.slice(start, end).matchAll(/[^ \t\n][^\n]*/g)) {
      const line = lineAt(start + index);
      const { first, latest, count } = tally.get(kind) ?? { first: line, latest: 0, count: 0 };
      if (line === latest) continue;
      tally.set(kind, { first: Math.min(first, line), latest: line, count: count + 1 });
    }
  });
}

/**
 * Blanks out what is not IR. Every line keeps its number and, where possible, every token its
 * column. String literals are never changed.
 */
export function cleanText(pasted: string): { text: string; setAside: SetAside[] } {
  const tally: Tally = new Map();
  const run = (cleaners: Cleaner[], input: string) =>
    cleaners.reduce((text, cleaner) => runCleaner(text, cleaner, tally), input);

  let text = pasted;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const before = text;
    text = run(CLEANERS, text);
    if (text === before) text = run(LAST_RESORTS, text);
    if (text === before) break;
  }

  const setAside = [...tally].map(([kind, { first, count }]) => ({
    line: first,
    message: kind(count === 1 ? "1 line" : `${count} lines`),
  }));
  return { text, setAside: setAside.sort((left, right) => left.line - right.line) };
}
