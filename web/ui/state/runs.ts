import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { Cancelled } from "../../worker/index.js";
import { engine } from "./engine.js";
import { runOf, type Run } from "./mode.js";
import { keep, recall } from "./storage.js";
import { edit, openings, sides } from "./work.js";

const TYPING_PAUSE_MS = 60;
/** A run that has taken this long is given up for a newer one. A shorter one keeps its parse. */
const WORTH_CANCELLING_MS = 1500;

/** The last runs, one for each side, whatever came of them. */
export const latest = signal<Run[]>([]);
/** The last runs that gave a result. */
export const shown = signal<Run[]>([]);
export const isStale = computed(() => shown.value.length > 0 && shown.value[0] !== latest.value[0]);
export const activity = signal<"idle" | "running" | "cancelled" | "held-back">("idle");

let pause: ReturnType<typeof setTimeout> | undefined;
let impatience: ReturnType<typeof setTimeout> | undefined;
let isBusy = false;

const hasResult = ({ reading }: Run) => reading !== undefined;
const killedEngine = ({ trace }: Run) =>
  trace.problems.some(({ kind }) => kind === "engine" || kind === "timeout");

/** Left set by a run that took the engine or the whole tab with it. */
function markUnsafe(isUnsafe: boolean): void {
  keep("sessionStorage", "unsafe", isUnsafe ? "yes" : undefined);
}

function publish(runs: Run[]): void {
  const [own] = runs;
  batch(() => {
    latest.value = runs;
    if (own && hasResult(own)) shown.value = runs.every(hasResult) ? runs : [own];
    activity.value = "idle";
  });
  // The choice of a piece does not outlive the text that had pieces.
  if (own?.trace.pieces.length === 1 && own.scenario.piece !== undefined && !own.trace.outline)
    edit({ piece: undefined });
}

async function runLatest(): Promise<void> {
  if (isBusy) {
    impatience ??= setTimeout(() => engine().cancel(), WORTH_CANCELLING_MS);
    return;
  }
  isBusy = true;
  const wanted = sides.value;
  const runs: Run[] = [];
  markUnsafe(true);
  try {
    for (const scenario of wanted) runs.push(runOf(scenario, await engine().run(scenario)));
  } catch (error) {
    if (!(error instanceof Cancelled)) throw error;
  } finally {
    clearTimeout(impatience);
    impatience = undefined;
    isBusy = false;
  }
  markUnsafe(runs.some(killedEngine));
  if (activity.value !== "running") return;
  if (wanted === sides.value && runs.length === wanted.length) publish(runs);
  else await runLatest();
}

export function runAgain(): void {
  activity.value = "running";
  clearTimeout(pause);
  pause = setTimeout(() => void runLatest(), TYPING_PAUSE_MS);
}

export function cancelRun(): void {
  clearTimeout(pause);
  batch(() => {
    activity.value = "cancelled";
    latest.value = [];
  });
  engine().cancel();
}

/** From now on, results follow the work. */
export function startRunning(): void {
  let holdBack = recall("sessionStorage", "unsafe") !== undefined;
  let subject = "";
  // Leaving in the middle of a run is no crash.
  addEventListener("pagehide", () => isBusy && markUnsafe(false));
  effect(() => {
    const next = `${openings.value} ${sides.value[0]?.mode ?? ""}`;
    if (openings.value === 0) return;
    untracked(() => {
      if (next !== subject) latest.value = shown.value = [];
      subject = next;
      if (holdBack) activity.value = "held-back";
      else runAgain();
      holdBack = false;
    });
  });
}

/** Those of both sides. The ones that only the compared side has say so. */
export const problems = computed(() => {
  const [own = [], compared = []] = latest.value.map(({ trace }) => trace.problems);
  const isOwn = new Set(own.map((problem) => JSON.stringify(problem)));
  const others = compared.filter((problem) => !isOwn.has(JSON.stringify(problem)));
  return [
    ...own,
    ...others.map((problem) => ({ ...problem, message: `in B: ${problem.message}` })),
  ];
});
