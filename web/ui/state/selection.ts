import { batch, computed, signal } from "@preact/signals";
import type { Place } from "../../scenario/index.js";
import type { Jump } from "../editor/index.js";
import { clamp, nextStop } from "../model/index.js";
import type { Side } from "./mode.js";
import { shown } from "./runs.js";
import { chosenSide, picked, scenario, step } from "./work.js";

const PLAY_INTERVAL_MS = 600;

const player = signal<ReturnType<typeof setInterval> | undefined>(undefined);

/** Of two compared runs, the one that the text and the explanation are about. */
export const activeSide = computed((): Side => (shown.value.length > 1 ? chosenSide.value : 0));
export const activeRun = computed(() => shown.value[activeSide.value]);
/** Whether the active run is of the text as it is now. */
export const isParsed = computed(() => {
  const { ir, piece } = activeRun.value?.scenario ?? {};
  return ir === scenario.value.ir && piece === scenario.value.piece;
});
export const isPlaying = computed(() => player.value !== undefined);
export const stepCount = computed(() => activeRun.value?.reading?.stepCount ?? 0);
/** Counts the times that the reader asked for a step, and so to be shown its place in the text. */
export const stepRequests = signal(0);

export const currentStep = computed(() =>
  step.value !== undefined && step.value < stepCount.value ? step.value : undefined,
);

/** What the reader clicked to ask about, as opposed to what a step is about. */
export const pickedNode = computed(() => {
  const [run, pick] = [activeRun.value, picked.value];
  return pick?.scenario === run?.scenario && pick && run?.reading?.knows(pick.node)
    ? pick.node
    : undefined;
});

export const selectedNode = computed(
  () => pickedNode.value ?? activeRun.value?.reading?.nodeOf(currentStep.value ?? -1),
);

/** Where an editor is asked to put its cursor, until it has done so. */
export const jump = signal<(Jump & { source: string }) | undefined>(undefined);
export const nodeMenu = signal<{ node: number; at: { x: number; y: number } } | undefined>(
  undefined,
);

export function jumpTo(source: string, place: Place): void {
  jump.value = { source, place, onDone: () => (jump.value = undefined) };
}

export function jumpIn(source: string): Jump | undefined {
  return jump.value?.source === source ? jump.value : undefined;
}

export function chooseSide(side: Side): void {
  chosenSide.value = side;
}

export function pause(): void {
  clearInterval(player.peek());
  player.value = undefined;
}

function showStep(wanted: number | undefined, side = activeSide.value): void {
  batch(() => {
    chooseSide(side);
    picked.value = undefined;
    step.value = wanted === undefined ? undefined : clamp(wanted, 0, stepCount.value - 1);
    stepRequests.value++;
  });
}

export function goToStep(wanted: number | undefined, side?: Side): void {
  pause();
  showStep(wanted, side);
}

export function stepBy(distance: number): void {
  goToStep((currentStep.value ?? -1) + distance);
}

export function goToStop(direction: 1 | -1): void {
  const reading = activeRun.value?.reading;
  const stop = reading && nextStop(reading, currentStep.value ?? -1, direction);
  if (stop !== undefined) goToStep(stop);
}

export function selectNode(node: number): void {
  const run = activeRun.value;
  const reading = run?.reading;
  if (!reading) return;
  batch(() => {
    pause();
    picked.value = { scenario: run.scenario, node };
    step.value = reading.stepFor(node, step.value);
  });
}

export function openNodeMenu(node: number, at: { x: number; y: number }): void {
  selectNode(node);
  // A rule that was made from the lines of an earlier text would name another operation.
  if (isParsed.value) nodeMenu.value = { node, at };
}

export function togglePlaying(): void {
  const next = () => (currentStep.value ?? -1) + 1;
  const isAtEnd = () => next() >= stepCount.value;
  if (isPlaying.value) {
    pause();
    return;
  }
  showStep(isAtEnd() ? 0 : next());
  player.value = setInterval(() => (isAtEnd() ? pause() : showStep(next())), PLAY_INTERVAL_MS);
}
