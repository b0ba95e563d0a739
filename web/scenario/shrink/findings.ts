// What a run shows, in words that stay the same while the IR around it is cut away.

import { nodeName } from "../rows.js";
import { cell, isError, type Problem, type Trace } from "../trace.js";

/** Two runs show the same thing when they have an equal finding. */
export type Finding = string;

const ENDLESS: Record<string, string> = {
  cycle: "a cycle of",
  "endless-fold": "an endless fold of",
  growth: "endless growth by",
};

/** Steps, indices and lines change as the IR shrinks. */
function withoutNumbers(message: string): string {
  return message
    .replace(/ at (step|visit) \d+/g, "")
    .replace(/\b(block|region|result|argument|line) \d+/g, "$1")
    .replace(/:\d+'/g, "'");
}

function describe({ kind, message, notes }: Problem, { rewrite }: Trace): Finding | undefined {
  const culprit = notes.find((note) => note.message.startsWith("by "));
  const account = withoutNumbers(culprit ? `${message} (${culprit.message})` : message);
  if (kind === "hazard") return `a hazard: ${account}`;
  if (!rewrite) return undefined;
  if (kind === "check" || kind === "verify") return `a failed check: ${account}`;
  const endless = kind === "convergence" && ENDLESS[rewrite.ending];
  const names = [...new Set(account.match(/'[^']*'/g))].sort();
  return endless ? `${endless} ${names.join(", ")}` : undefined;
}

/** The hazard, failed check or endless rewrite that the run ends in. */
export function failuresOf(trace: Trace): Finding[] {
  return trace.problems.filter(isError).flatMap((problem) => describe(problem, trace) ?? []);
}

/** How often each thing happened in a run; what says most about its cause comes first. */
function tally({ outline, walk, rewrite }: Trace): Map<string, number> {
  const counts = new Map<string, number>();
  const count = (event: string, times = 1) => counts.set(event, (counts.get(event) ?? 0) + times);
  for (const { name, hits } of rewrite?.catalogue ?? [])
    count(withoutNumbers(`pattern '${name}' applies`), hits);
  rewrite?.names.forEach((name, row) => {
    const kind = cell(rewrite.kinds, row);
    if (kind !== "pattern" && cell(rewrite.outcomes, row) === "applied")
      count(`the ${kind} step applies to '${rewrite.strings[name] ?? ""}'`);
  });
  if (outline)
    walk?.nodes.forEach((node) => count(withoutNumbers(`'${nodeName(outline, node)}' is visited`)));
  return counts;
}

function resultOf({ walk, rewrite }: Trace): string | undefined {
  if (!walk) return rewrite?.after.text;
  return [walk.nodes.join(), walk.stages.join(), walk.result, walk.ir].join("\n");
}

/**
 * How two runs on one IR differ. A shrinker that kept only "the results differ" would end with a
 * dead operation, which the greedy driver erases and the walk driver does not.
 */
export function differencesOf(first: Trace, second: Trace, names: [string, string]): Finding[] {
  const failures = failuresOf(second).map((failure) => `under ${names[1]}, ${failure}`);
  if (failuresOf(first).length > 0) return [];
  if (failures.length > 0) return failures;
  const results = [first, second].map(resultOf);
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
