import type { FunctionComponent } from "preact";
import type {
  ModeName,
  Outline,
  PatternFile,
  Problem,
  Scenario,
  Trace,
} from "../../scenario/index.js";
import type { Reading, Tone } from "../model/index.js";
import type { MenuItem } from "../widgets/index.js";

export type { ModeName };

/**
 * Side 0 is the Scenario's own settings, and side 1 is the settings that they are compared with.
 */
export type Side = 0 | 1;

export interface Run {
  scenario: Scenario;
  trace: Trace;
  /** The reading is absent when the run gave no result. */
  reading?: Reading;
}

export interface Remedy {
  label: string;
  /** This text stands beside the remedy's button. */
  aside?: string;
  run: () => void;
}

/** A Mode holds everything in which one mode of the page differs from another. */
export interface Mode {
  /** The header's switch shows this label. */
  label: string;
  /** The button that goes to the next stop shows this label. */
  stopLabel: string;
  /** This says what the marks beside the IR mean. */
  legend: [Tone, string][];
  /** Reads a Trace, and returns undefined when it holds no result. */
  read: (trace: Trace) => Reading | undefined;

  Controls: FunctionComponent<{ side: Side; scenario: Scenario }>;
  /** These are the panes under the IR. */
  SidePanes: FunctionComponent;
  /** Whether the side panes hold an editor, and so need room. */
  hasEditors: (sides: Scenario[]) => boolean;
  /**
   * This component shows the steps and their detail. It is given one run for each side, each with a
   * result.
   */
  Results: FunctionComponent<{ runs: Run[] }>;
  /** This component explains the selected step or node. */
  Why: FunctionComponent<{ run: Run }>;
  /**
   * This component shows a result in brief, for a lesson. `parting` is the step at which the reader
   * guessed wrong.
   */
  Summary: FunctionComponent<{ trace: Trace; parting?: number }>;
  /**
   * This component offers what this mode can do with the text. It is shown under the IR in every
   * mode.
   */
  Offers?: FunctionComponent;

  /** Returns what a Scenario is compared with at first. */
  contrast: (scenario: Scenario) => Scenario;
  /** Passes each selector in this mode's settings through `change`, with its field's label. */
  mapSelectors: (
    scenario: Scenario,
    change: (selector: string, label: string) => string,
  ) => Scenario;
  /** Returns the scripts and patterns in this mode's settings. */
  sourcesOf: (scenario: Scenario) => Omit<PatternFile, "enabled">[];
  /** Returns what a lesson shows of the settings, where no code is exported for them. */
  commandOf?: (scenario: Scenario) => string;
  /** Returns what a right click on a node offers. */
  menuFor: (outline: Outline, node: number, side: Side) => MenuItem[];
  /** Returns what this mode offers besides the remedy that the problem itself names. */
  remediesFor: (problem: Problem) => Remedy[];
  /** Returns what shrinking changed in this mode's settings, besides their selectors. */
  describeCuts: (before: Run, after: Run) => string[];
  /** A file of this kind is added to the work, and does not take its place. */
  attachment?: { extension: string; add: (name: string, text: string) => void };
}

/** The modes import the page's state, so the state is handed their table and does not import it. */
export let modes: Record<ModeName, Mode>;

export function installModes(table: Record<ModeName, Mode>): void {
  modes = table;
}

export function modeNames(): ModeName[] {
  return Object.keys(modes) as ModeName[];
}

export function runOf(scenario: Scenario, trace: Trace): Run {
  return { scenario, trace, reading: modes[scenario.mode].read(trace) };
}
