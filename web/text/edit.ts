import { blank } from "./lines.js";

/**
 * A Kind stands for one sort of thing that is not IR. It words the note that some lines of it were
 * set aside.
 */
export type Kind = (lines: string, sample: string) => string;

export interface Edit {
  start: number;
  end: number;
  /**
   * The replacement has as many line breaks as what it replaces. If it is left out, spaces are
   * used.
   */
  replacement?: string;
  /** The kind is left out when the change is not worth telling the user. */
  kind?: Kind;
}

/** A Cleaner finds one kind of clutter. Its edits are in order and do not overlap. */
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
    // The parts are joined as they come, because millions of tiny strings would take many times the
    // memory of the text.
    if (parts.length > 4096) {
      result += parts.join("");
      parts = [];
    }
  }
  return copied === 0 ? text : result + parts.join("") + text.slice(copied);
}
