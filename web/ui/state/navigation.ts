// Each entry of the tab's history holds its own work, which is what makes reload, Back and Forward
// behave. An entry whose address is a link is never written to: the first edit starts a new one.

import { computed, signal } from "@preact/signals";
import {
  decodeLink,
  encodeLink,
  holdsLink,
  mlirVersionNotice,
  type Scenario,
  type Shared,
} from "../../scenario/index.js";
import { FIRST_EXAMPLE } from "../examples.js";
import { messageOf } from "../model/index.js";
import { listDrafts, loadDraft, saveDraft } from "./drafts.js";
import { dismiss, notify } from "./notices.js";
import { openings, scenario, showWork, sides, view, type Work } from "./work.js";

interface Entry extends Work {
  draft?: string;
  /** The text is too long for the history, and is only in the draft. */
  isLarge?: boolean;
}

type Route =
  | { page: "loading" | "playground" }
  | { page: "lessons"; fragment: string }
  | { page: "bad-link"; message: string };

const LARGE_TEXT = 2 ** 20;
/** Browsers refuse more than a few changes of the history in a second. */
const SAVE_INTERVAL_MS = 350;

export const route = signal<Route>({ page: "loading" });
export const isEmbedded = new URLSearchParams(location.search).has("embed");

/** What is in the draft, or was opened and has not been edited since. */
let saved: Scenario[] | undefined;
let draft: { id: string; continues?: string } | undefined;
let inheritedDraft: string | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;
let arrivals = 0;

/** The page's address, without a file, a link or the compact mode. */
export function pageAddress(): string {
  return location.origin + location.pathname;
}

const currentWork = (): Work => ({ scenario: scenario.value, view: view.value });

export function currentLink(base = pageAddress()): Promise<string> {
  return encodeLink(base, scenario.value, view.value);
}

function entryFor(work: Work): Entry {
  const entry = { ...work, draft: draft?.id ?? inheritedDraft };
  if (work.scenario.ir.length < LARGE_TEXT) return entry;
  return { ...entry, scenario: { ...work.scenario, ir: "" }, isLarge: true };
}

/** Writes what has not been written yet. */
export async function saveNow(): Promise<void> {
  clearTimeout(timer);
  timer = undefined;
  if (route.value.page !== "playground" || isEmbedded) return;
  const isEdited = sides.value !== saved;
  const isLink = holdsLink(location.hash);
  if (isLink && !isEdited) return;
  if (isEdited)
    draft ??= {
      id: crypto.getRandomValues(new Uint32Array(2)).join("-"),
      continues: inheritedDraft,
    };
  history[isLink ? "pushState" : "replaceState"](entryFor(currentWork()), "", pageAddress());
  saved = sides.value;
  if (isEdited && draft) await saveDraft(draft, currentWork());
}

function show(work: Work | Shared, from?: string): void {
  dismiss("opening", "version");
  showWork(work);
  saved = sides.value;
  draft = undefined;
  inheritedDraft = from;
  route.value = { page: "playground" };
  const message = "mlirVersion" in work ? mlirVersionNotice(work) : undefined;
  if (message) notify({ topic: "version", severity: "warning", message });
}

/** Shows other work in a new entry of the history, so that Back returns to this one. */
export function openWork(work: Work | Shared, from?: string): void {
  void saveNow();
  arrivals++;
  if (!isEmbedded)
    history[route.value.page === "loading" ? "replaceState" : "pushState"](null, "", pageAddress());
  show(work, from);
  if (work.scenario.ir.length >= LARGE_TEXT && !from) saved = undefined;
  void saveNow();
}

export async function openDraft(id: string): Promise<void> {
  const work = await loadDraft(id);
  if (work) openWork(work, id);
  else notify({ topic: "opening", severity: "error", message: "That work is no longer stored." });
}

/** The reader's latest work, or else the first example. */
async function ownWork(): Promise<[Work, string?]> {
  if (openings.value > 0 && route.value.page === "lessons")
    return [currentWork(), draft?.id ?? inheritedDraft];
  const [newest] = isEmbedded ? [] : await listDrafts();
  const work = newest && (await loadDraft(newest.id));
  return work ? [work, newest.id] : [{ scenario: FIRST_EXAMPLE, view: {} }];
}

export async function openOwnWork(): Promise<void> {
  openWork(...(await ownWork()));
}

async function workOfEntry(entry: Entry | null): Promise<[Work, string?]> {
  if (!entry) return ownWork();
  const stored = entry.isLarge ? await loadDraft(entry.draft ?? "") : entry;
  if (!stored) throw new Error("This text was too long for the browser to keep. Open it again.");
  const work = { scenario: { ...entry.scenario, ir: stored.scenario.ir }, view: entry.view };
  return [work, entry.draft];
}

async function offerOwnWork(): Promise<void> {
  const [newest] = isEmbedded ? [] : await listDrafts();
  if (!newest) return;
  notify({
    topic: "opening",
    severity: "note",
    message: "This came from a link. Your own work is kept.",
    action: { label: "Return to my work", run: () => void openDraft(newest.id) },
  });
}

/** Shows what the address and the history's entry say. */
export async function arrive(): Promise<void> {
  const arrival = ++arrivals;
  const fragment = location.hash;
  // The history has moved on already, so a last edit can only go to the draft.
  if (timer && draft && sides.value !== saved) void saveDraft(draft, currentWork());
  clearTimeout(timer);
  timer = undefined;
  if (/^#(lessons$|lesson=)/.test(fragment)) {
    route.value = { page: "lessons", fragment };
    return;
  }
  try {
    const isLink = holdsLink(fragment);
    const [work, from] = isLink
      ? [await decodeLink(fragment)]
      : await workOfEntry(history.state as Entry | null);
    if (arrival !== arrivals) return;
    show(work, from);
    await (isLink ? offerOwnWork() : saveNow());
  } catch (error) {
    if (arrival === arrivals) route.value = { page: "bad-link", message: messageOf(error) };
  }
}

export function startNavigation(): void {
  addEventListener("popstate", () => void arrive());
  addEventListener("beforeunload", () => void saveNow());
  document.addEventListener("visibilitychange", () => void saveNow());
  // A change is written at once, and those that follow it closely are written together.
  computed(() => [sides.value, view.value]).subscribe(() =>
    queueMicrotask(() => {
      if (timer) return;
      void saveNow();
      timer = setTimeout(() => void saveNow(), SAVE_INTERVAL_MS);
    }),
  );
}
