// This file remembers which work is this tab's own, which is what the tab returns to from a link or
// a lesson.

import * as v from "valibot";
import type { Entry } from "./entry.js";
import { keepJson, recallJson } from "./storage.js";

const KEY = "own work";

/** The rest is checked when it is opened, as that of any entry is. */
const NoteSchema = v.fallback(
  v.optional(v.looseObject({ draft: v.string(), origin: v.string() })),
  undefined,
);

let note = v.parse(NoteSchema, recallJson("sessionStorage", KEY));

export function ownWork() {
  return note;
}

/**
 * Remembers an entry as the tab's own work. What came from a link never counts, and an untouched
 * example counts only while there is nothing else.
 */
export function rememberOwnWork(entry: Entry): void {
  if (entry.origin === "link" || (entry.origin === "example" && note?.origin === "own")) return;
  note = entry;
  // The splices may be more than this storage holds, and only a reload of the entry needs them.
  keepJson("sessionStorage", KEY, { ...entry, splices: undefined });
}
