import { batch, computed, signal } from "@preact/signals";
import type { Place, Trace } from "../../scenario/index.js";
import { clamp, nextStop, visitsOf } from "../model/index.js";
import { shown } from "./runs.js";
import { step, type Side } from "./work.js";

const PLAY_INTERVAL_MS = 600;

const chosenSide = signal<Side>(0);
/** An id means nothing in another Trace. */
const picked = signal<{ trace: Trace; node: number } | undefined>(undefined);
const player = signal<ReturnType<typeof setInterval> | undefined>(undefined);

/** Of two compared runs, the one that the text and the explanation are about. */
export const activeSide = computed((): Side => (shown.value.length > 1 ? chosenSide.value : 0));
export const activeRun = computed(() => shown.value[activeSide.value]);
export const isPlaying = computed(() => player.value !== undefined);

const nodesOf = ({ walk, rewrite }: Trace) => (walk ?? rewrite)?.nodes ?? new Int32Array();

export const stepCount = computed(() =>
  activeRun.value ? nodesOf(activeRun.value.trace).length : 0,
);

export const currentStep = computed(() =>
  step.value !== undefined && step.value < stepCount.value ? step.value : undefined,
);

/** What the reader clicked to ask about, as opposed to what a step is about. */
export const pickedNode = computed(() =>
  picked.value?.trace === activeRun.value?.trace ? picked.value?.node : undefined,
);

export const selectedNode = computed(() => {
  const trace = activeRun.value?.trace;
  const nodes = trace?.rewrite?.origins ?? trace?.walk?.nodes;
  return pickedNode.value ?? nodes?.[currentStep.value ?? -1];
});

/** Where an editor is asked to put its cursor. */
export const jump = signal<{ source: string; place: Place } | undefined>(undefined);
export const nodeMenu = signal<{ node: number; at: { x: number; y: number } } | undefined>(
  undefined,
);

export function jumpTo(source: string, place: Place): void {
  jump.value = { source, place: { ...place } };
}

export function chooseSide(side: Side): void {
  chosenSide.value = side;
}

export function goToStep(wanted: number | undefined, side = activeSide.value): void {
  batch(() => {
    chooseSide(side);
    picked.value = undefined;
    step.value = wanted === undefined ? undefined : clamp(wanted, 0, stepCount.value - 1);
  });
}

export function stepBy(distance: number): void {
  goToStep((currentStep.value ?? -1) + distance);
}

/** To the next skip or interrupt of a walk, or the next change of a rewrite. */
export function goToStop(direction: 1 | -1): void {
  const trace = activeRun.value?.trace;
  const stop = trace && nextStop(trace, currentStep.value ?? -1, direction);
  if (stop !== undefined) goToStep(stop);
}

export function selectNode(node: number): void {
  const trace = activeRun.value?.trace;
  if (!trace) return;
  batch(() => {
    picked.value = { trace, node };
    const visits = trace.walk ? visitsOf(trace.walk, node) : new Int32Array();
    if (trace.walk && !visits.includes(step.value ?? -1)) step.value = visits[0];
  });
}

export function openNodeMenu(node: number, at: { x: number; y: number }): void {
  selectNode(node);
  nodeMenu.value = { node, at };
}

export function togglePlaying(): void {
  const isAtEnd = () => (currentStep.value ?? -1) >= stepCount.value - 1;
  if (isPlaying.value) {
    clearInterval(player.value);
    player.value = undefined;
    return;
  }
  goToStep(isAtEnd() ? 0 : (currentStep.value ?? -1) + 1);
  player.value = setInterval(() => (isAtEnd() ? togglePlaying() : stepBy(1)), PLAY_INTERVAL_MS);
}

export function jumpIn(source: string): Place | undefined {
  return jump.value?.source === source ? jump.value.place : undefined;
}
