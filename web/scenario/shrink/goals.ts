// A goal says what a shrink is asked to keep.

import { modeOf } from "../modes/index.js";
import { isUsersPattern } from "../modes/rewrite/untried.js";
import { namesPattern, type Scenario } from "../schema.js";
import { isError, resultOf, type PatternInfo, type Trace } from "../trace.js";
import type { Specimen } from "./cut.js";
import { differencesOf, failuresOf, type Finding } from "./findings.js";

export type Goal =
  | { kind: "failure" | "difference" }
  | { kind: "error"; text: string }
  | { kind: "pattern"; name: string }
  | { kind: "test"; name: string; isInteresting: (ir: string) => Promise<boolean> };

/** A Finder returns all that a candidate shows of the kind that is being kept. */
export type Finder = (specimen: Specimen, trace: Trace) => Finding[] | Promise<Finding[]>;

type Run = (scenario: Scenario) => Promise<Trace>;

function catalogueOf(trace: Trace): PatternInfo[] {
  const result = resultOf(trace);
  return result && "catalogue" in result ? result.catalogue : [];
}

function differences(run: Run): Finder {
  return async ({ scenario, compare }, trace) => {
    const { mode } = scenario;
    const rival = compare
      ? { settings: compare, names: ["the first settings", "the second settings"] as const }
      : modeOf(mode).rival?.(scenario[mode]);
    if (!rival) return [];
    return differencesOf(trace, await run({ ...scenario, [mode]: rival.settings }), rival.names);
  };
}

/**
 * Returns how to look for a goal, and what to say if the Scenario does not show it to begin with.
 */
function searchFor(goal: Goal, run: Run): [find: Finder, lack: string] {
  switch (goal.kind) {
    case "failure":
      return [
        (_, trace) => failuresOf(trace),
        "the Scenario shows no crash, hazard, failed check, cycle or endless fold to keep",
      ];
    case "difference":
      return [differences(run), "the Scenario shows no difference between two runs to keep"];
    case "error":
      return [
        (_, { problems }) =>
          problems
            .filter(({ severity }) => severity !== "note")
            .flatMap((problem) => [problem, ...problem.notes])
            .filter(({ message }) => message.includes(goal.text))
            .map(() => `a message that holds '${goal.text}'`),
        `no error or warning holds '${goal.text}'`,
      ];
    case "pattern":
      return [
        (_, trace) =>
          catalogueOf(trace)
            .filter((pattern) => pattern.hits > 0 && namesPattern(goal.name, pattern))
            .map(({ name }) => `that pattern '${name}' fires`),
        `no pattern named '${goal.name}' fires`,
      ];
    case "test":
      return [
        async ({ scenario }) =>
          (await goal.isInteresting(scenario.ir)) ? [`that '${goal.name}' fails`] : [],
        `'${goal.name}' does not fail on the input, and a test has to fail on what is to be kept`,
      ];
  }
}

/**
 * Whether a difference that nobody asked about is worth keeping. It has to be a failure, or about a
 * pattern of the user's, because it is true of almost any IR that the greedy driver folds and the
 * walk driver does not.
 */
function isWorthKeeping(finding: Finding, trace: Trace): boolean {
  const own = catalogueOf(trace).filter(isUsersPattern);
  return (
    !finding.startsWith("a difference") ||
    own.some(({ name }) => finding.includes(`pattern '${name.replace(/:\d+$/, "")}'`))
  );
}

export async function chooseFinding(
  goal: Goal | undefined,
  specimen: Specimen,
  trace: Trace,
  run: Run,
): Promise<{ finding: Finding; find: Finder } | { refusal: string }> {
  const kind = failuresOf(trace).length > 0 ? "failure" : "difference";
  const [find, lack] = searchFor(goal ?? { kind }, run);
  const isAsked = goal !== undefined || specimen.compare !== undefined;
  const findings = await find(specimen, trace);
  const finding = findings.find((found) => isAsked || isWorthKeeping(found, trace));
  if (finding !== undefined) return { finding, find };

  const error = trace.problems.find(isError);
  const nothing =
    "the Scenario shows no crash, hazard, failed check, cycle, endless fold or difference to keep";
  if (error) return { refusal: `${goal ? lack : nothing}, only this: ${error.message}` };
  return {
    refusal: goal ? lack : `${nothing}: choose what to keep, such as that a pattern fires`,
  };
}
