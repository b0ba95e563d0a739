// Work that outlives its tab. A page only ever writes drafts that it began, so tabs cannot clash.

import { createStore, delMany, get, promisifyRequest, setMany, type UseStore } from "idb-keyval";
import { readScenarioFile, writeScenarioFile } from "../../scenario/index.js";
import { notify } from "./notices.js";
import type { Work } from "./work.js";

export interface Draft {
  id: string;
  title: string;
  savedAt: number;
  /** The draft that this one went on from. */
  continues?: string;
}

const MAX_DRAFTS = 30;
const TITLE_SEARCH_LENGTH = 4000;

let store: UseStore | undefined;
const database = () => (store ??= createStore("mlir-walk-explorer", "drafts"));
const summaryKey = (id: string) => `summary ${id}`;
const fileKey = (id: string) => `file ${id}`;
let hasWarned = false;

function titleOf({ scenario: { ir, name, mode } }: Work): string {
  const symbol = /@[\w$.]{1,40}/.exec(ir.slice(0, TITLE_SEARCH_LENGTH))?.[0];
  return [name, symbol, mode].filter(Boolean).join(" · ");
}

async function allDrafts(): Promise<Draft[]> {
  const summaries = IDBKeyRange.bound(summaryKey(""), summaryKey("\uffff"));
  const drafts = await database()("readonly", (table) =>
    promisifyRequest(table.getAll(summaries) as IDBRequest<Draft[]>),
  );
  return drafts.sort((first, second) => second.savedAt - first.savedAt);
}

/** The newest first; none if storage is off. */
export async function listDrafts(): Promise<Draft[]> {
  const drafts = await allDrafts().catch(() => []);
  return drafts.filter(({ id }) => !drafts.some(({ continues }) => continues === id));
}

export async function loadDraft(id: string): Promise<Work | undefined> {
  try {
    const file = await get<string>(fileKey(id), database());
    return file === undefined ? undefined : readScenarioFile(file);
  } catch {
    return undefined;
  }
}

export async function saveDraft(names: Pick<Draft, "id" | "continues">, work: Work): Promise<void> {
  try {
    const summary: Draft = { ...names, title: titleOf(work), savedAt: Date.now() };
    const file = writeScenarioFile(work.scenario, work.view);
    await setMany(
      [
        [summaryKey(names.id), summary],
        [fileKey(names.id), file],
      ],
      database(),
    );
    const oldest = (await allDrafts()).slice(MAX_DRAFTS);
    await delMany(
      oldest.flatMap(({ id }) => [summaryKey(id), fileKey(id)]),
      database(),
    );
  } catch {
    if (hasWarned) return;
    hasWarned = true;
    notify({
      topic: "storage",
      severity: "warning",
      message:
        "This browser's storage is full or switched off, so your work will not outlive this tab. Share it as a link or a file to keep it.",
    });
  }
}
