// This file is the browser's store of work, which all tabs share. Only `deleteDraft` ever removes
// work from it.

import { promisifyRequest } from "idb-keyval";
import * as v from "valibot";
import { readScenarioFile, writeScenarioFile, type View } from "../../scenario/index.js";
import { transact } from "./database.js";
import { randomId, THIS_TAB } from "./storage.js";
import { ShelfSchema, type Work } from "./work.js";

/**
 * A Draft is what is listed of one piece of work. The work itself is stored beside it as a Scenario
 * file.
 */
export interface Draft {
  id: string;
  /** The title is made from the work. */
  title: string;
  /** The name is given by the reader. */
  name?: string;
  savedAt: number;
  /** These are the time of the edit that the file holds, and the tab that made it. */
  revision: number;
  tab?: string;
  /** Whether the work came from a link, and nothing has been written in it. */
  isFromLink?: boolean;
  textLength?: number;
  /**
   * The selection is stored here because it changes with every step, which is too often to write a
   * long file again.
   */
  selection?: Pick<View, "step" | "side" | "node">;
  shelf?: unknown;
}

/** This is a tab's copy of a piece of work. */
export interface Copy {
  work: Work;
  id: string;
  /** An example is stored once it is edited. What came from a link is one's own once written in. */
  origin: "own" | "link" | "example";
  editedAt: number;
  /** This is the draft's revision when the tab last read or wrote it. It is absent until then. */
  revision?: number;
  /**
   * Whether the tab has only looked at the draft, and so has nothing to keep if another tab edits
   * it.
   */
  isOnlyRead?: boolean;
  /**
   * This holds the IR that the draft may have just now, by revision. There are two texts during a
   * write.
   */
  storedTexts: Record<number, string>;
}

const TITLE_SEARCH_LENGTH = 4000;
const DRAFT = "draft ";
const FILE = "file ";
/** Release 0.1.0 listed its drafts under this prefix, where its open tabs still keep only 30. */
const OLD_DRAFT = "summary ";

const read = <Value>(table: IDBObjectStore, key: string) =>
  promisifyRequest(table.get(key) as IDBRequest<Value | undefined>);

const readAll = (table: IDBObjectStore, prefix: string) =>
  promisifyRequest(
    table.getAll(IDBKeyRange.bound(prefix, `${prefix}\uffff`)) as IDBRequest<Draft[]>,
  );

async function allDrafts(table: IDBObjectStore): Promise<Draft[]> {
  for (const { id, title, savedAt } of await readAll(table, OLD_DRAFT)) {
    table.put({ id, title, savedAt, revision: savedAt } satisfies Draft, DRAFT + id);
    table.delete(OLD_DRAFT + id);
  }
  const drafts = await readAll(table, DRAFT);
  return drafts.sort((first, second) => second.savedAt - first.savedAt);
}

/** Lists the drafts with the latest first. The list is empty if storage is off. */
export async function listDrafts(): Promise<Draft[]> {
  try {
    return await transact(allDrafts);
  } catch {
    return [];
  }
}

async function readWork(table: IDBObjectStore, draft: Draft): Promise<Work> {
  const { scenario, view } = readScenarioFile((await read<string>(table, FILE + draft.id)) ?? "");
  return {
    scenario,
    view: { ...view, ...draft.selection },
    shelf: v.parse(ShelfSchema, draft.shelf),
  };
}

/**
 * Loads a draft, or gives undefined if there is none. It rejects if the draft is there and cannot
 * be read.
 */
export async function loadDraft(id: string): Promise<{ draft: Draft; work: Work } | undefined> {
  const draft = (await listDrafts()).find((other) => other.id === id);
  return draft && { draft, work: await transact((table) => readWork(table, draft)) };
}

function titleOf({ scenario: { ir, name, mode } }: Work): string {
  const opening = ir.slice(0, TITLE_SEARCH_LENGTH);
  const [symbolOrOperation] =
    /@[\w$.]{1,40}/.exec(opening) ?? /\b[a-z]\w{0,20}\.[a-z][\w.]{0,40}/.exec(opening) ?? [];
  return [name, symbolOrOperation, mode].filter(Boolean).join(" · ");
}

function fileOf({ scenario, view }: Work): string {
  return writeScenarioFile(scenario, {
    ...view,
    step: undefined,
    side: undefined,
    node: undefined,
  });
}

/** Returns a draft that holds this very work, so that opening something twice lists it once. */
async function findTwin(table: IDBObjectStore, wanted: Draft, file: string) {
  const traitsOf = ({ isFromLink = false, textLength, shelf = {} }: Draft) =>
    JSON.stringify([isFromLink, textLength ?? wanted.textLength, shelf]);
  for (const draft of await allDrafts(table)) {
    if (traitsOf(draft) !== traitsOf(wanted)) continue;
    const work = await readWork(table, draft).catch(() => undefined);
    if (work && fileOf(work) === file) return draft;
  }
  return undefined;
}

/**
 * Writes a copy to its draft, or to a new one if another tab has changed that in the meantime.
 * @returns the draft that now holds the copy, if one does
 */
export function storeDraft(copy: Copy): Promise<Draft | undefined> {
  const { work, id, origin, editedAt, revision, isOnlyRead } = copy;
  const { step, side, node } = work.view;
  const selection = { step, side, node };
  return transact(async (table) => {
    const put = (draft: Draft) => (table.put(draft, DRAFT + draft.id), draft);
    const stored = await read<Draft>(table, DRAFT + id);
    const isUpToDate = stored !== undefined && stored.revision === revision;
    if (editedAt === revision) {
      if (isUpToDate) return put({ ...stored, selection });
      if (!stored || isOnlyRead) return undefined;
    }

    const file = fileOf(work);
    const draft: Draft = {
      id: stored && !isUpToDate ? randomId() : id,
      title: titleOf(work),
      name: stored?.name,
      savedAt: editedAt,
      revision: editedAt,
      tab: THIS_TAB,
      isFromLink: origin === "link",
      textLength: work.scenario.ir.length,
      selection,
      shelf: work.shelf,
    };
    const twin = isUpToDate ? undefined : await findTwin(table, draft, file);
    if (twin) return put({ ...twin, savedAt: Math.max(twin.savedAt, editedAt), selection });
    table.put(file, FILE + draft.id);
    return put(draft);
  });
}

/** Renames a draft. Without a name, it goes by its title again. */
export function renameDraft(id: string, name: string | undefined): Promise<void> {
  return transact(async (table) => {
    const draft = await read<Draft>(table, DRAFT + id);
    if (draft) table.put({ ...draft, name }, DRAFT + id);
  });
}

/** @returns what puts the draft back */
export function deleteDraft(id: string): Promise<() => Promise<unknown>> {
  const keys = [DRAFT + id, FILE + id];
  return transact(async (table) => {
    const values = await Promise.all(keys.map((key) => read(table, key)));
    for (const key of keys) table.delete(key);
    const putBack = (into: IDBObjectStore) =>
      Promise.all(keys.map((key, index) => promisifyRequest(into.put(values[index], key))));
    return () => (values.includes(undefined) ? Promise.resolve() : transact(putBack));
  });
}
