import { batch, computed, signal } from "@preact/signals";
import * as v from "valibot";
import { modeOf, ScenarioSchema, type Scenario, type View } from "../../scenario/index.js";
import { FIRST_EXAMPLE } from "../examples.js";
import { isFiltering, NO_FILTER } from "../model/index.js";
import { modeNames, modes, type ModeName, type Side } from "./mode.js";

/**
 * The shelf holds settings as they were when a part of them was switched off, each in a Scenario
 * without IR. They are saved with the work, but a link leaves them out, as its author cannot see
 * them.
 */
export type Shelf = Record<string, Scenario>;

export const ShelfSchema = v.fallback(v.record(v.string(), ScenarioSchema), {});

export interface Work {
  scenario: Scenario;
  view: View;
  shelf?: Shelf;
}

/** This is the part of a View that says where the reader is, and changes without an edit. */
export function selectionOf({ step, mismatch, side, node, steps }: View) {
  return { step, mismatch, side, node, steps };
}

/** Content is what an edit changes, as opposed to where the reader is in it. */
export interface Content {
  scenario: Scenario;
  /** These are side B's settings, for each mode that has them. */
  compared: Partial<Pick<Scenario, ModeName>>;
  shelf: Shelf;
}

export const content = signal<Content>({ scenario: FIRST_EXAMPLE, compared: {}, shelf: {} });
/** This is the selected step, as a View names it. */
export const step = signal<number | undefined>(undefined);
export const mismatch = signal<number | undefined>(undefined);
export const chosenSide = signal<Side>(0);
/**
 * This is the node that the reader clicked to ask about. It is kept with its Scenario, because an
 * id means nothing in the run of another. With `isOfInput`, an id that a run gave is ignored.
 */
export const picked = signal<
  { scenario?: Scenario; node: number; isOfInput?: boolean } | undefined
>(undefined);
/**
 * This counts the times that other work took the place of this one. It is 0 until there is any
 * work.
 */
export const openings = signal(0);

export const stepFilter = signal(NO_FILTER);

export const scenario = computed(() => content.value.scenario);
export const mode = computed(() => modes[scenario.value.mode]);

/** These are to be run: the Scenario, and then the one that it is compared with. */
export const sides = computed((): Scenario[] => {
  const { scenario: own, compared } = content.value;
  return compared[own.mode] ? [own, { ...own, [own.mode]: compared[own.mode] }] : [own];
});

export const view = computed((): View => {
  const side = sides.value.length > 1 ? chosenSide.value : 0;
  const { compared } = content.value;
  const { show, query, kind, pattern } = stepFilter.value;
  return {
    steps: isFiltering(stepFilter.value) ? { show, query, kind, pattern } : undefined,
    step: step.value,
    mismatch: step.value === undefined ? undefined : mismatch.value,
    side: side === 1 ? "b" : undefined,
    node: picked.value?.scenario === sides.value[side] ? picked.value?.node : undefined,
    ...Object.fromEntries(modeNames().map((name) => [modeOf(name).compareField, compared[name]])),
  };
});

export const work = computed((): Work => ({
  scenario: scenario.value,
  view: view.value,
  shelf: content.value.shelf,
}));

function contentOf({ scenario, view, shelf = {} }: Work): Content {
  const compared = modeNames().map((name) => [name, view[modeOf(name).compareField]] as const);
  return { scenario, compared: Object.fromEntries(compared), shelf };
}

export function showWork(shown: Work): void {
  const { node, side } = shown.view;
  batch(() => {
    content.value = contentOf(shown);
    step.value = shown.view.step;
    mismatch.value = shown.view.mismatch;
    stepFilter.value = { ...NO_FILTER, ...shown.view.steps };
    chosenSide.value = side === "b" && sides.value.length > 1 ? 1 : 0;
    picked.value =
      node === undefined ? undefined : { scenario: sides.value[chosenSide.value], node };
    openings.value++;
  });
}

function change(changes: Partial<Content>): void {
  content.value = { ...content.value, ...changes };
}

export function edit(changes: Partial<Scenario>): void {
  batch(() => {
    if (changes.mode) [step.value, stepFilter.value] = [undefined, NO_FILTER];
    change({ scenario: { ...scenario.value, ...changes } });
  });
}

export function editSettings<Name extends ModeName>(
  name: Name,
  side: Side,
  changes: Partial<Scenario[Name]>,
): void {
  const { compared } = content.value;
  const second = compared[name];
  if (side === 1 && second)
    change({ compared: { ...compared, [name]: { ...second, ...changes } } });
  else edit({ [name]: { ...scenario.value[name], ...changes } });
}

/** Changes the settings of side A, of side B and on the shelf alike. */
export function mapSettings(
  { scenario, compared, shelf }: Content,
  map: (scenario: Scenario) => Scenario,
): Content {
  const second = (name: ModeName) =>
    compared[name] && map({ ...scenario, [name]: compared[name] })[name];
  return {
    scenario: map(scenario),
    compared: Object.fromEntries(modeNames().map((name) => [name, second(name)])),
    shelf: Object.fromEntries(Object.entries(shelf).map(([key, kept]) => [key, map(kept)])),
  };
}

export function editEverywhere<Name extends ModeName>(
  name: Name,
  changesTo: (settings: Scenario[Name]) => Partial<Scenario[Name]>,
): void {
  content.value = mapSettings(content.value, (each) => ({
    ...each,
    [name]: { ...each[name], ...changesTo(each[name]) },
  }));
}

/** Keeps a side's settings under `key`, before a part of them is switched off. */
export function shelve(key: string, side: Side): void {
  const kept = { ...(sides.value[side] ?? scenario.value), ir: "" };
  change({ shelf: { ...content.value.shelf, [key]: kept } });
}

/** Takes back what was shelved under `key`, if anything was. */
export function unshelve(key: string): Scenario | undefined {
  const { [key]: kept, ...shelf } = content.value.shelf;
  change({ shelf });
  return kept;
}

/** Side B comes back as it was left, unless it holds nothing that side A does not give. */
export function setComparing(isOn: boolean): void {
  const name = scenario.value.mode;
  const key = `compared ${name}`;
  const fresh = mode.value.contrast(scenario.value)[name];
  batch(() => {
    const { compared } = content.value;
    if (!isOn && JSON.stringify(compared[name]) !== JSON.stringify(fresh)) shelve(key, 1);
    const second = isOn ? (unshelve(key)?.[name] ?? fresh) : undefined;
    change({ compared: { ...compared, [name]: second } });
    chosenSide.value = 0;
  });
}
