import type { View } from "../../scenario/index.js";
import type { Marks, Tone } from "./fates.js";
import { remembered } from "./groups.js";
import type { StepFilter, StepList } from "./step-filter.js";

/** What the parts of the page that all modes share need to know of a run's result. */
export interface Reading {
  stepCount: number;
  /** The node that a step is about. */
  nodeOf: (step: number) => number | undefined;
  /** Whether a step is one that the reader may want to jump to. */
  isStop: (step: number) => boolean;
  /** Whether this id is that of a node of the input, or of one that the run made. */
  knows: (node: number) => boolean;
  /** The step to select when the reader picks a node while `current` is selected. */
  stepFor: (node: number, current: number | undefined) => number | undefined;
  /** The steps that a filter lets through. Without a list, all are stepped through. */
  list?: (filter: StepFilter) => StepList | undefined;
  /** How a View names a step, where that is not by its row. */
  numbering?: {
    toView: (row: number) => Pick<View, "step" | "mismatch">;
    toRow: (step: number, mismatch: number | undefined) => number;
  };
  /** The node of the input that one which the run made came from. */
  originOf?: (node: number) => number | undefined;
  /** The line of the text that a step is about, where it is about no node. */
  lineOf?: (step: number) => number | undefined;
  marks: Marks;
  /** What the marks beside the IR mean, besides those that the mode always lists. */
  legend?: [Tone, string][];
  /** The IR afterwards, if the run printed it. */
  ir?: string;
}

export function nextStop({ stepCount, isStop }: Reading, from: number, direction: 1 | -1) {
  for (let step = from + direction; step >= 0 && step < stepCount; step += direction)
    if (isStop(step)) return step;
  return undefined;
}

/** Asked at every step, which is too often to search a million rows. -1 if there is none. */
export const lastStop = remembered(
  (reading: Reading) => nextStop(reading, reading.stepCount, -1) ?? -1,
);
