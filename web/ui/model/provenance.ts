// This file works out what a rewrite did to one operation. Every sentence here rests on the Trace,
// or on a setting.

import {
  cell,
  describeWinner,
  isMismatch,
  isUnderRoot,
  isUsersPattern,
  nodeName,
  type Outline,
  type PatternInfo,
  type RewriteSettings,
  type RewriteTrace,
  type StepTrace,
} from "../../scenario/index.js";
import { SIGNS, type Marks } from "./fates.js";
import { countBelow } from "./alignment.js";
import type { Reading } from "./reading.js";
import { groupsOf, remembered } from "./groups.js";
import { describeNode, hasNode, kindOf, parentOf, pathTo } from "./outline.js";
import { lineInListing } from "./steps.js";
import { plural } from "./words.js";

const stepOfChange = remembered(({ firstChanges, changeCounts, changeNodes }: StepTrace) => {
  const steps = new Int32Array(changeNodes.length);
  firstChanges.forEach((first, step) => steps.fill(step, first, first + (changeCounts[step] ?? 0)));
  return steps;
});

export function changesTo(rewrite: StepTrace, node: number) {
  return Array.from(groupsOf(rewrite.changeNodes)(node), (row) => ({
    kind: cell(rewrite.changeKinds, row),
    step: stepOfChange(rewrite)[row] ?? 0,
    name: rewrite.strings[rewrite.changeNames[row] ?? -1] ?? "",
  })).filter(({ kind }) => kind !== "unreported");
}

const ascending = (steps: number[]) => [...new Set(steps)].sort((first, second) => first - second);

export interface History {
  name: string;
  verdict: string;
  /** These steps were about the operation, or led to it. */
  steps: number[];
  /** This step made the operation, or took it away. */
  cause?: number | undefined;
  isUntouched: boolean;
}

/**
 * Returns the step that made an operation, the step that made what that one matched, and so on back
 * to the input.
 */
function ancestry(rewrite: RewriteTrace, node: number): number[] {
  const madeIn = (made: number) => changesTo(rewrite, made).find(({ kind }) => kind === "inserted");
  const steps = new Set<number>();
  let made = madeIn(node);
  while (made && !steps.has(made.step)) {
    steps.add(made.step);
    made = madeIn(rewrite.nodes[made.step] ?? -1);
  }
  return [...steps];
}

function whatMade(rewrite: RewriteTrace, node: number): History {
  const changes = changesTo(rewrite, node);
  const made = changes.find(({ kind }) => kind === "inserted");
  return {
    name: changes[0]?.name ?? "A new operation",
    verdict: made ? `Made at step ${made.step + 1}.` : "MLIR did not report what made it.",
    steps: ascending([...ancestry(rewrite, node), ...changes.map(({ step }) => step)]),
    cause: made?.step,
    isUntouched: false,
  };
}

function fateOf(outline: Outline, rewrite: RewriteTrace, node: number) {
  const changes = changesTo(rewrite, node);
  const last = (...kinds: string[]) => changes.findLast(({ kind }) => kinds.includes(kind));
  const end = last("replaced") ?? last("erased");
  if (end) {
    const verb = end.kind === "replaced" ? "Replaced" : "Erased";
    const verdict = `${verb} at step ${end.step + 1}, by ${describeWinner(outline, rewrite, end.step)}.`;
    return { tone: "erased", verdict, step: end.step } as const;
  }
  // A printer may leave out an operation, such as a terminator, that is still there.
  const isGone =
    outline.lines[node] &&
    lineInListing(rewrite.before, node) &&
    !lineInListing(rewrite.after, node);
  if (isGone) {
    const verdict = "It is not in the printed result, and MLIR did not report what became of it.";
    return { tone: "erased", verdict } as const;
  }
  const edit = changes.at(-1);
  return (
    edit && ({ tone: "changed", verdict: `Last ${edit.kind} at step ${edit.step + 1}.` } as const)
  );
}

/** Returns what made an operation of the result, or what became of one of the input. */
export function historyOf(outline: Outline, rewrite: RewriteTrace, picked: number): History {
  if (picked >= outline.parents.length) return whatMade(rewrite, picked);
  let node = picked;
  while (hasNode(outline, node) && kindOf(outline, node) !== "op") node = parentOf(outline, node);
  const fate = fateOf(outline, rewrite, node);
  return {
    name: nodeName(outline, node),
    verdict: fate?.verdict ?? "MLIR reported no change to it.",
    steps: ascending([
      ...groupsOf(rewrite.origins)(node),
      ...changesTo(rewrite, node).map(({ step }) => step),
    ]),
    cause: fate && "step" in fate ? fate.step : undefined,
    isUntouched: fate?.tone !== "erased",
  };
}

export function rewriteMarks(outline: Outline, rewrite: RewriteTrace): Marks {
  return (node) => {
    const fate = kindOf(outline, node) === "op" ? fateOf(outline, rewrite, node) : undefined;
    return fate && { label: SIGNS[fate.tone], tone: fate.tone, title: fate.verdict };
  };
}

export function originIn(rewrite: StepTrace, node: number): number | undefined {
  const made = changesTo(rewrite, node).find(({ kind }) => kind === "inserted");
  return rewrite.origins[made?.step ?? -1];
}

/**
 * A View numbers the steps without the mismatches of PDL patterns, and those apart, because
 * released links count in that way.
 */
export function numberingOf(rewrite: RewriteTrace): Reading["numbering"] {
  if (!rewrite.catalogue.some(({ origin }) => origin === "pdl")) return undefined;
  const others = rewrite.nodes.map((_, row) => row).filter((row) => !isMismatch(rewrite, row));
  const firstMismatch = (step: number) => (step > 0 ? (others[step - 1] ?? Infinity) + 1 : 0);
  return {
    toView(row) {
      const step = countBelow(others, (other) => other < row);
      return { step, mismatch: others[step] === row ? undefined : row - firstMismatch(step) };
    },
    toRow: (step, mismatch) =>
      mismatch === undefined ? (others[step] ?? Infinity) : firstMismatch(step) + mismatch,
  };
}

const MAX_NAMES = 4;

function listNames(patterns: PatternInfo[]): string {
  const names = patterns.slice(0, MAX_NAMES).map(({ name }) => name);
  const others = patterns.length - names.length;
  return names.join(", ") + (others > 0 ? ` and ${plural(others, "other")}` : "");
}

const isCandidateFor = (name: string) => (pattern: PatternInfo) =>
  pattern.root === name || pattern.root === "";

/**
 * Returns why patterns of the user's were never tried on an operation of the input, if some were
 * not.
 */
export function reasonsForNoAttempt(
  outline: Outline,
  rewrite: RewriteTrace,
  settings: RewriteSettings,
  node: number,
): string[] {
  if (!isUnderRoot(outline, rewrite, node))
    return [
      node === rewrite.root
        ? "It is the root, and only what is inside the root is rewritten."
        : `It is outside the root, ${describeNode(outline, rewrite.root)}, so nothing was tried on it.`,
    ];
  const rows = groupsOf(rewrite.nodes)(node);
  const tried = new Set(Array.from(rows, (row) => rewrite.catalogue[rewrite.patterns[row] ?? -1]));
  const own = rewrite.catalogue.filter((pattern) => isUsersPattern(pattern) && pattern.enabled);
  const untried = own
    .filter(isCandidateFor(nodeName(outline, node)))
    .filter((one) => !tried.has(one));
  const winner = changesTo(rewrite, node).find(({ kind }) => /replaced|erased/.test(kind))?.step;
  const isGone = winner !== undefined;
  const files = settings.patterns.filter(({ enabled }) => !enabled).map(({ name }) => name);
  const lost = own.filter(
    ({ isRootKnown, root }) => !isRootKnown && !outline.operationNames.includes(root),
  );
  return [
    untried.length > 0 &&
      isGone &&
      `${listNames(untried)} never had a turn: ${describeWinner(outline, rewrite, winner)} got there first.`,
    !isGone && files.length > 0 && `The patterns in ${files.join(", ")} are switched off.`,
    ...(isGone ? [] : lost.slice(0, MAX_NAMES)).map(
      ({ name, root }) => `The root of ${name}, '${root}', names no known operation.`,
    ),
  ].filter((reason) => reason !== false);
}

/** Returns what else bears on an operation of the input that is still there. */
export function reasonsForNoChange(
  outline: Outline,
  rewrite: RewriteTrace,
  settings: RewriteSettings,
  node: number,
): string[] {
  if (!isUnderRoot(outline, rewrite, node)) return [];
  const name = nodeName(outline, node);
  const candidates = rewrite.catalogue.filter(isCandidateFor(name));
  const off = candidates.filter(({ enabled }) => !enabled);
  const elsewhere = rewrite.catalogue.filter(
    (pattern) => pattern.origin !== "canonicalization" && !candidates.includes(pattern),
  );
  const isWalk = settings.driver === "walk";
  const verdict = groupsOf(rewrite.nodes)(node).find(
    (row) => cell(rewrite.kinds, row) === "legalization",
  );
  if (verdict !== undefined && cell(rewrite.outcomes, verdict) === "unchanged")
    return ["It is legal, so the conversion tried nothing on it."];
  const isUnreachable = pathTo(outline, node).some((outer) =>
    outline.unreachableBlocks.includes(outer),
  );
  return [
    isWalk &&
      isUnreachable &&
      "It is in an unreachable block, which the walk driver does not enter.",
    off.length > 0 && `Switched off: ${listNames(off)}.`,
    !rewrite.catalogue.some(({ root }) => root === name) && `No pattern names ${name} as its root.`,
    elsewhere.length > 0 &&
      `For other operations: ${listNames(elsewhere.map((pattern) => ({ ...pattern, name: `${pattern.name} (${pattern.root})` })))}.`,
    isWalk && "The walk driver does not fold or remove dead code.",
    settings.driver === "greedy" && !settings.fold && "Folding is switched off.",
    outline.unregisteredNames.includes(name) &&
      "It is unregistered, so its traits and folder are unknown here.",
    !rewrite.converged && "The run did not come to its normal end.",
    rewrite.omittedSteps > 0 &&
      `${plural(rewrite.omittedSteps, "failed attempt")} of this run are not listed.`,
  ].filter((reason) => reason !== false);
}
