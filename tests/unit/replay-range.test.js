import { expect, test } from "vitest";
import { chooseReplayRange } from "../../web/scenario/replay-range.js";

/** Returns the ranges that are replayed for someone who looks at `steps` in turn. */
function replaysFor(steps, bytes) {
  const ranges = [];
  for (const step of steps) {
    const last = ranges.at(-1);
    if (last && step >= last.begin && step < last.end) continue;
    const range = chooseReplayRange(step, bytes, last);
    expect(range.begin).toBeGreaterThanOrEqual(0);
    expect(range.begin).toBeLessThanOrEqual(step);
    expect(range.end).toBeGreaterThan(step);
    ranges.push(range);
  }
  return ranges;
}

const widths = (ranges) => ranges.map(({ begin, end }) => end - begin);
const upTo = (count) => Array.from({ length: count }, (_, step) => step);

test("a jump in large IR prints one step only", () => {
  expect(widths(replaysFor([5000, 20, 900], 200_000))).toEqual([1, 1, 1]);
});

test("stepping in either direction doubles the range, up to 4 MB of IR", () => {
  const doubling = [1, 2, 4, 8, 16, 20, 20];
  expect(widths(replaysFor(upTo(71), 200_000))).toEqual(doubling);
  expect(widths(replaysFor(upTo(71).reverse(), 200_000))).toEqual(doubling);
});

test("small IR is replayed once for a whole short trace", () => {
  expect(replaysFor(upTo(100), 300)).toHaveLength(1);
});

test("IR that is larger than the budget still shows the step that was asked for", () => {
  expect(widths(replaysFor([0, 1, 2], 60_000_000))).toEqual([1, 1, 1]);
});
