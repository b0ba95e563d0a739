// A replay runs again from the start, and prints the IR around each step of a range. This file
// decides how wide that range is: printing more steps makes this one slower and the next ones free.

import type { bindings } from "../mlir/index.js";

/** A jump to a far step prints about this much IR, so that the step shows quickly. */
const BYTES_FOR_A_JUMP = 2 ** 17;
const MAX_BYTES = 2 ** 22;
const MAX_STEPS = 200;

/**
 * Returns the steps to replay in order to show `step`, for IR of about `bytes` when printed. Someone
 * who steps out of the `previous` range is likely to keep going, so the range then doubles, and
 * extends in that direction.
 */
export function chooseReplayRange(
  step: number,
  bytes: number,
  previous?: bindings.IndexRange,
): bindings.IndexRange {
  const stepsWithin = (budget: number) =>
    Math.max(1, Math.min(MAX_STEPS, Math.floor(budget / (bytes + 1))));
  if (previous) {
    const width = Math.min(2 * (previous.end - previous.begin), stepsWithin(MAX_BYTES));
    if (step >= previous.end && step < previous.end + width)
      return { begin: step, end: step + width };
    if (step < previous.begin && step >= previous.begin - width)
      return { begin: Math.max(0, step + 1 - width), end: step + 1 };
  }
  const reach = stepsWithin(BYTES_FOR_A_JUMP) >> 1;
  return { begin: Math.max(0, step - reach), end: step + reach + 1 };
}
