/* eslint-disable no-control-regex -- control characters are what this file is about */
import type { Edit, Kind } from "./edit.js";
import { anyOf } from "./lines.js";
import { ContextScanner, startsLikeIr } from "./syntax.js";

export function* lineEndings(text: string): Generator<Edit> {
  if (!text.includes("\r")) return;
  // MLIR allows a carriage return in a string literal, but a quote in prose opens none.
  const scanner = startsLikeIr(text) ? new ContextScanner(text) : undefined;
  for (const { 0: ending, index } of text.matchAll(/\r\n?/g)) {
    if (ending === "\r" && scanner?.at(index) === "string") continue;
    yield { start: index, end: index + ending.length, replacement: "\n" };
  }
}

const ODD_SPACES = /[\v\f\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+/;
const INVISIBLES = /[\xad\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]+/;
const ESCAPES = anyOf(
  /(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]/,
  // These sequences are window titles, hyperlinks and the marks of shells and CI systems.
  /\x1b[\]_P][^\x07\x1b\n]*(?:\x07|\x1b\\)/,
  /\x1b[()][0-~]|\x1b[0-~]?|[\x07\x0e\x0f\x1a]/,
  // These are colour codes whose escape character a pager or a log has spelled out.
  /(?:\^\[|[\u241b\ufffd]|\\(?:e|033|x1[bB]|u001[bB]))\[[\d;]*[mK]/,
);
const STRAY = new RegExp(`(${ODD_SPACES.source})|(${INVISIBLES.source})|${ESCAPES}`, "g");

/** Every match of STRAY starts with one of these, or with a character beyond Latin-1. */
const STRAY_STARTS = Array.from("\x07\v\f\x0e\x0f\x1a\x1b\x85\x9b\xa0\xad").concat("^[", "\\");

/** In a long and clean text, these searches together take a fraction of the time that STRAY does. */
const mayHoldStrays = (text: string) =>
  /[^\0-\xff]/.test(text) || STRAY_STARTS.some((start) => text.includes(start));

const oddSpaces: Kind = (lines) => `Unusual spaces on ${lines} were read as plain spaces.`;
const invisibles: Kind = (lines) => `Invisible characters on ${lines} were set aside.`;
const escapes: Kind = (lines) => `Terminal colours and escapes on ${lines} were set aside.`;

function kindOf([found, spaces, invisible]: RegExpExecArray): Kind | undefined {
  if (found === "\ufeff") return undefined;
  if (spaces) return oddSpaces;
  return invisible ? invisibles : escapes;
}

/**
 * Turns odd spaces into plain ones. A character without width is taken out, and made up for by
 * spaces.
 */
export function* strayCharacters(text: string): Generator<Edit> {
  if (!mayHoldStrays(text)) return;
  const scanner = new ContextScanner(text);
  let owed = 0;
  let previousEnd = 0;
  let afterSpace = true;

  function* padBefore(limit: number): Generator<Edit> {
    for (let offset = previousEnd; owed > 0 && offset < limit; offset++) {
      if (text[offset] === "\n") owed = 0;
      else if (text[offset] === " " && scanner.at(offset) === "code") {
        yield { start: offset, end: offset + 1, replacement: " ".repeat(owed + 1) };
        owed = 0;
      }
    }
  }

  for (const match of text.matchAll(STRAY)) {
    const start = match.index;
    yield* padBefore(start);
    const context = scanner.at(start);
    if (start > previousEnd) afterSpace = /[ \t\n]/.test(text.charAt(start - 1));
    previousEnd = start + match[0].length;
    if (context === "string") {
      afterSpace = false;
      continue;
    }
    scanner.skipTo(previousEnd);
    afterSpace ||= match[1] !== undefined;
    owed += match[0].length;
    const replacement = afterSpace ? " ".repeat(owed) : "";
    owed -= replacement.length;
    // Comments are cleaned for the sake of the markers in them; MLIR would not have minded.
    const kind = context === "code" ? kindOf(match) : undefined;
    yield { start, end: previousEnd, replacement, kind };
  }
  yield* padBefore(text.length);
}
