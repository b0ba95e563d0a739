import type { View } from "../../scenario/index.js";
import type { Marks, Tone } from "./fates.js";
import { remembered } from "./groups.js";
import type { StepFilter, StepList } from "./step-filter.js";

/**
 * A Reading holds what the parts of the page that all modes share need to know of a run's result.
 */
export interface Reading {
  stepCount: number;
  /** Returns the node that a step is about. */
  nodeOf: (step: number) => number | undefined;
  /** Whether a step is one that the reader may want to jump to. */
  isStop: (step: number) => boolean;
  /** Whether this id is that of a node of the input, or of one that the run made. */
  knows: (node: number) => boolean;
  /** Returns the step to select when the reader picks a node while `current` is selected. */
  stepFor: (node: number, current: number | undefined) => number | undefined;
  /**
   * Returns the steps that a filter lets through. If there is no list, stepping goes through them
   * all.
   */
  list?: (filter: StepFilter) => StepList | undefined;
  /** This says how a View names a step, where that is not by its row. */
  numbering?: {
    toView: (row: number) => Pick<View, "step" | "mismatch">;
    toRow: (step: number, mismatch: number | undefined) => number;
  };
  /** Returns the node of the input that one which the run made came from. */
  originOf?: (node: number) => number | undefined;
  /** Returns the line of the text that a step is about, where it is about no node. */
  lineOf?: (step: number) => number | undefined;
  marks: Marks;
  /** This says what the marks beside the IR mean, besides those that the mode always lists. */
  legend?: [Tone, string][];
  /** This is the IR afterwards, if the run printed it. */
  ir?: string;
}

export function nextStop({ stepCount, isStop }: Reading, from: number, direction: 1 | -1) {
  for (let step = from + direction; step >= 0 && step < stepCount; step += direction)
    if (isStop(step)) return step;
  return undefined;
}

/**
 * Returns the last stop, or -1 if there is none. It is cached, because every step asks, and a
 * search of a million rows is slow.
 */
export const lastStop = remembered(
  (reading: Reading) => nextStop(reading, reading.stepCount, -1) ?? -1,
);
