// A finding says what a run shows, in words that stay the same while the IR around it is cut away.

import { modeOf } from "../modes/index.js";
import { isError, resultOf, type Problem, type Trace } from "../trace.js";

/** Two runs show the same thing when they have an equal finding. */
export type Finding = string;

/**
 * Takes the numbers out of a message, because steps, indices and lines change as the IR shrinks.
 */
function withoutNumbers(message: string): string {
  return message
    .replace(/ at (step|visit) \d+/g, "")
    .replace(/\b(block|region|result|argument|line) \d+/g, "$1")
    .replace(/:\d+'/g, "'");
}

function describe(problem: Problem, trace: Trace): Finding | undefined {
  const { kind, message, notes } = problem;
  const culprit = notes.find((note) => note.message.startsWith("by "));
  const account = withoutNumbers(culprit ? `${message} (${culprit.message})` : message);
  if (kind === "hazard") return `a hazard: ${account}`;
  if (kind === "engine") return message.startsWith("MLIR ") ? `a crash: ${message}` : undefined;
  // The time limit is taken out too, because it grows with the text.
  if (kind === "timeout") return `a time-out: ${message.replace(/ of [\d.]+ s/, "")}`;
  const result = resultOf(trace);
  if (!result) return undefined;
  if (kind === "check" || kind === "verify") return `a failed check: ${account}`;
  return modeOf(trace.mode).findingOf?.({ ...problem, message: account }, result);
}

/** Returns the crash, hazard, failed check or endless rewrite that the run ends in. */
export function failuresOf(trace: Trace): Finding[] {
  return trace.problems.filter(isError).flatMap((problem) => describe(problem, trace) ?? []);
}

/** Counts how often each thing happened in a run. What says most about its cause comes first. */
function tally(trace: Trace): Map<string, number> {
  const counts = new Map<string, number>();
  const result = resultOf(trace);
  if (result && trace.outline) {
    modeOf(trace.mode).tally(result, trace.outline, (numbered, times = 1) => {
      const event = withoutNumbers(numbered);
      counts.set(event, (counts.get(event) ?? 0) + times);
    });
  }
  return counts;
}

function summaryOf(trace: Trace): string | undefined {
  const result = resultOf(trace);
  return result && modeOf(trace.mode).summary(result);
}

/**
 * Returns how two runs on one IR differ. A shrinker that kept only "the results differ" would end
 * with a dead operation, which the greedy driver erases and the walk driver does not.
 */
export function differencesOf(
  first: Trace,
  second: Trace,
  names: readonly [string, string],
): Finding[] {
  const failures = failuresOf(second).map((failure) => `under ${names[1]}, ${failure}`);
  if (failuresOf(first).length > 0) return [];
  if (failures.length > 0) return failures;
  const results = [first, second].map(summaryOf);
  if (results.includes(undefined) || results[0] === results[1]) return [];

  const [ours, theirs] = [tally(first), tally(second)];
  const events = [...new Set([...ours.keys(), ...theirs.keys()])];
  const isPattern = (event: string) => Number(event.startsWith("pattern"));
  const differences = events
    .sort((left, right) => isPattern(right) - isPattern(left))
    .flatMap((event) => {
      const surplus = (ours.get(event) ?? 0) - (theirs.get(event) ?? 0);
      const [more, less] = surplus > 0 ? names : [names[1], names[0]];
      return surplus === 0 ? [] : `${event} more often under ${more} than under ${less}`;
    });
  return [...differences, `${names[0]} and ${names[1]} give different results`].map(
    (difference) => `a difference: ${difference}`,
  );
}
