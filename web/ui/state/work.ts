import { batch, computed, signal } from "@preact/signals";
import type { RewriteSettings, Scenario, View, WalkSettings } from "../../scenario/index.js";
import { FIRST_EXAMPLE } from "../examples.js";

export interface Work {
  scenario: Scenario;
  view: View;
}

/** 0 is the Scenario's own settings, and 1 those that they are compared with. */
export type Side = 0 | 1;

export const scenario = signal(FIRST_EXAMPLE);
export const step = signal<number | undefined>(undefined);
export const compareWalk = signal<WalkSettings | undefined>(undefined);
export const compareRewrite = signal<RewriteSettings | undefined>(undefined);
/** Counts the times that other work took the place of this one. 0 until there is any. */
export const openings = signal(0);

export const mode = computed(() => scenario.value.mode);

export const view = computed((): View => ({
  ...(step.value !== undefined && { step: step.value }),
  ...(compareWalk.value && { compareWalk: compareWalk.value }),
  ...(compareRewrite.value && { compareRewrite: compareRewrite.value }),
}));

/** What is to be run: the Scenario, and then the one that it is compared with. */
export const sides = computed((): Scenario[] => {
  const own = scenario.value;
  const [walk, rewrite] = [compareWalk.value, compareRewrite.value];
  if (own.mode === "walk") return walk ? [own, { ...own, walk }] : [own];
  return rewrite ? [own, { ...own, rewrite }] : [own];
});

export function showWork(work: Work): void {
  batch(() => {
    scenario.value = work.scenario;
    step.value = work.view.step;
    compareWalk.value = work.view.compareWalk;
    compareRewrite.value = work.view.compareRewrite;
    openings.value++;
  });
}

export function edit(changes: Partial<Scenario>): void {
  batch(() => {
    if (changes.mode) step.value = undefined;
    scenario.value = { ...scenario.value, ...changes };
  });
}

export function editWalk(side: Side, changes: Partial<WalkSettings>): void {
  if (side === 1 && compareWalk.value) compareWalk.value = { ...compareWalk.value, ...changes };
  else edit({ walk: { ...scenario.value.walk, ...changes } });
}

export function editRewrite(side: Side, changes: Partial<RewriteSettings>): void {
  if (side === 1 && compareRewrite.value)
    compareRewrite.value = { ...compareRewrite.value, ...changes };
  else edit({ rewrite: { ...scenario.value.rewrite, ...changes } });
}

/** Rewrites are compared on the same patterns. */
export function editBothRewrites(changes: Partial<RewriteSettings>): void {
  batch(() => {
    editRewrite(0, changes);
    if (compareRewrite.value) editRewrite(1, changes);
  });
}

/** Starts from the difference that people most often ask about: the order, or the driver. */
export function setComparing(isOn: boolean): void {
  const { walk, rewrite } = scenario.value;
  const order = walk.order === "post" && !walk.stages ? "pre" : "post";
  const driver = rewrite.driver === "greedy" ? "walk" : "greedy";
  if (mode.value === "walk")
    compareWalk.value = isOn ? { ...walk, order, stages: false } : undefined;
  else compareRewrite.value = isOn ? { ...rewrite, driver } : undefined;
}
