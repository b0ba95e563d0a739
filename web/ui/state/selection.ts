import { batch, computed, signal } from "@preact/signals";
import type { Place } from "../../scenario/index.js";
import type { Jump } from "../editor/index.js";
import { clamp, countListedBefore, hasNode, nextStop, type StepFilter } from "../model/index.js";
import type { Side } from "./mode.js";
import { shown } from "./runs.js";
import { chosenSide, mismatch, picked, scenario, step, stepFilter } from "./work.js";

const PLAY_INTERVAL_MS = 600;

const player = signal<ReturnType<typeof setInterval> | undefined>(undefined);

/** When two runs are compared, the text and the explanation are about this side. */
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

export const currentStep = computed(() => {
  if (step.value === undefined) return undefined;
  const row = activeRun.value?.reading?.numbering?.toRow(step.value, mismatch.value) ?? step.value;
  return row < stepCount.value ? row : undefined;
});

/** Stepping goes through these steps, or through all of them if this is undefined. */
const listed = computed(() => activeRun.value?.reading?.list?.(stepFilter.value));
export const listedCount = computed(() => listed.value?.steps.length ?? stepCount.value);

/** This counts the listed steps up to and including the current one. */
export const listedSoFar = computed(() => {
  const end = (currentStep.value ?? -1) + 1;
  return listed.value ? countListedBefore(listed.value, end) : end;
});

export function filterSteps(changes: Partial<StepFilter>): void {
  stepFilter.value = { ...stepFilter.value, ...changes };
}

/**
 * This is the node that the reader clicked to ask about, as opposed to the one that a step is
 * about.
 */
export const pickedNode = computed(() => {
  const [run, pick] = [activeRun.value, picked.value];
  if (!pick || pick.scenario !== run?.scenario) return undefined;
  const { outline } = run?.trace ?? {};
  const isKnown =
    pick.isOfInput && outline ? hasNode(outline, pick.node) : run?.reading?.knows(pick.node);
  return isKnown ? pick.node : undefined;
});

export const selectedNode = computed(
  () => pickedNode.value ?? activeRun.value?.reading?.nodeOf(currentStep.value ?? -1),
);

/** An editor is asked to put its cursor here, and clears this once it has done so. */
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

function setStep(row: number | undefined): void {
  const named = row === undefined ? {} : activeRun.value?.reading?.numbering?.toView(row);
  [step.value, mismatch.value] = [named ? named.step : row, named?.mismatch];
}

function showStep(wanted: number | undefined, side = activeSide.value): void {
  batch(() => {
    chooseSide(side);
    picked.value = undefined;
    setStep(wanted === undefined ? undefined : clamp(wanted, 0, stepCount.value - 1));
    stepRequests.value++;
  });
}

export function goToStep(wanted: number | undefined, side?: Side): void {
  pause();
  showStep(wanted, side);
}

function listedAt(index: number): number | undefined {
  const within = clamp(index, 0, listedCount.value - 1);
  return listed.value ? listed.value.steps[within] : within;
}

export function goToListed(index: number): void {
  goToStep(listedAt(index) ?? currentStep.value);
}

export function stepBy(direction: 1 | -1): void {
  const last = listedSoFar.value - 1;
  const isListed = listedAt(last) === currentStep.value;
  goToListed(direction < 0 && !isListed ? last : last + direction);
}

export function goToStop(direction: 1 | -1): void {
  const reading = activeRun.value?.reading;
  const list = listed.value;
  const isListed = (row: number) => !list || list.steps[countListedBefore(list, row)] === row;
  const stops = reading && {
    ...reading,
    isStop: (row: number) => reading.isStop(row) && isListed(row),
  };
  const stop = stops && nextStop(stops, currentStep.value ?? -1, direction);
  if (stop !== undefined) goToStep(stop);
}

export function selectNode(node: number): void {
  const run = activeRun.value;
  const reading = run?.reading;
  if (!reading) return;
  batch(() => {
    pause();
    picked.value = { scenario: run.scenario, node };
    setStep(reading.stepFor(node, currentStep.value));
  });
}

export function openNodeMenu(node: number, at: { x: number; y: number }): void {
  selectNode(node);
  // A rule that was made from the lines of an earlier text would name another operation.
  if (isParsed.value) nodeMenu.value = { node, at };
}

export function togglePlaying(): void {
  const next = () => listedAt(listedSoFar.value);
  const isAtEnd = () => listedSoFar.value >= listedCount.value;
  if (isPlaying.value) {
    pause();
    return;
  }
  showStep(isAtEnd() ? listedAt(0) : next());
  player.value = setInterval(() => (isAtEnd() ? pause() : showStep(next())), PLAY_INTERVAL_MS);
}
