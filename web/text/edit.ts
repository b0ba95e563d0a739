import { blank } from "./lines.js";

/** A kind of thing that is not IR, and how to tell the user that some lines of it are gone. */
export type Kind = (lines: string, sample: string) => string;

export interface Edit {
  start: number;
  end: number;
  /** Spaces, if left out. It has as many line breaks as what it replaces. */
  replacement?: string;
  /** Left out when the change is not worth a word. */
  kind?: Kind;
}

/** Finds one kind of clutter. Its edits are in order and do not overlap. */
export type Cleaner = (text: string) => Iterable<Edit>;

export function blankMatch(match: RegExpExecArray, kind: Kind | undefined): Edit {
  return { start: match.index, end: match.index + match[0].length, kind };
}

/** Gives back the very same string when there are no edits. */
export function applyEdits(
  text: string,
  edits: Iterable<Edit>,
  observe: (edit: Edit) => void,
): string {
  let result = "";
  let parts: string[] = [];
  let copied = 0;
  for (const edit of edits) {
    const { start, end } = edit;
    parts.push(text.slice(copied, start), edit.replacement ?? blank(text.slice(start, end)));
    copied = end;
    observe(edit);
    // Millions of tiny strings would take many times the memory of the text.
    if (parts.length > 4096) {
      result += parts.join("");
      parts = [];
    }
  }
  return copied === 0 ? text : result + parts.join("") + text.slice(copied);
}
