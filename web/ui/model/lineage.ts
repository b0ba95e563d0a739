// This file works out what a pipeline did to one operation. Every sentence here rests on the Trace.

import { cell, nodeName, pipelines, type Outline, type PassesTrace } from "../../scenario/index.js";
import { SIGNS, type Marks } from "./fates.js";
import { groupsOf } from "./groups.js";
import { hasNode, kindOf, parentOf } from "./outline.js";
import { changesTo } from "./provenance.js";
import { lineInListing } from "./steps.js";

const { describeStep, passOf, pathFrom } = pipelines;
const MAX_GENERATIONS = 30;

/**
 * An Episode is one thing that happened to an operation, or to one that it came from or turned
 * into.
 */
export interface Episode {
  step: number;
  text: string;
}

export interface Lineage {
  name: string;
  verdict: string;
  episodes: Episode[];
  /** These steps were about the operation and came to nothing. */
  attempts: number[];
}

function nameOf(outline: Outline, trace: PassesTrace, node: number): string {
  if (hasNode(outline, node)) return nodeName(outline, node);
  return trace.details[trace.madeNames[node] ?? -1] ?? "an operation";
}

function causeOf(trace: PassesTrace, step: number): string {
  const pass = passOf(trace, step) ?? step;
  if (pass !== step) return `${describeStep(trace, step)}, in ${describeStep(trace, pass)}`;
  return `${describeStep(trace, step)} itself, for which no cause is reported`;
}

/** Returns an operation's modifications and moves, except those that a conversion undid. */
function editsOf(trace: PassesTrace, node: number) {
  const isUndone = (step: number) =>
    pathFrom(trace, step).some((row) => cell(trace.outcomes, row) === "rolled-back");
  return changesTo(trace, node).filter(
    ({ kind, step }) => (kind === "modified" || kind === "moved") && !isUndone(step),
  );
}

/**
 * Returns the step that made an operation, the step that made what that one worked on, and so on
 * back to the input.
 */
function ancestry(outline: Outline, trace: PassesTrace, node: number): Episode[] {
  const episodes: Episode[] = [];
  for (let made = node; episodes.length < MAX_GENERATIONS;) {
    const step = trace.makers[made] ?? -1;
    if (step < 0) break;
    episodes.unshift({
      step,
      text: `${nameOf(outline, trace, made)} was made by ${causeOf(trace, step)}`,
    });
    const kind = cell(trace.kinds, step);
    if (kind !== "pattern" && kind !== "fold") break;
    made = trace.nodes[step] ?? -1;
  }
  return episodes;
}

/** Returns what erased an operation, what erased the one that took its place, and so on. */
function posterity(outline: Outline, trace: PassesTrace, node: number) {
  const episodes: Episode[] = [];
  let last = node;
  for (let step; (step = trace.erasers[last] ?? -1) >= 0 && episodes.length < MAX_GENERATIONS;) {
    const heir = trace.heirs[last] ?? -1;
    const fate = heir < 0 ? "erased" : `replaced with ${nameOf(outline, trace, heir)}`;
    episodes.push({
      step,
      text: `${nameOf(outline, trace, last)} was ${fate} by ${causeOf(trace, step)}`,
    });
    last = heir;
  }
  return { episodes, last };
}

function verdictOn(outline: Outline, trace: PassesTrace, node: number, last: number): string {
  const line = last < 0 ? undefined : lineInListing(trace.after, last);
  const where = line === undefined ? "" : ` at line ${line} of the result`;
  if (last === node) return line === undefined ? "It was never erased." : `It is${where}.`;
  return where
    ? `It became the ${nameOf(outline, trace, last)}${where}.`
    : "It is gone from the result.";
}

/** Returns what made an operation, and what became of it. */
export function lineageOf(outline: Outline, trace: PassesTrace, picked: number): Lineage {
  let node = picked;
  while (hasNode(outline, node) && kindOf(outline, node) !== "op") node = parentOf(outline, node);
  const name = nameOf(outline, trace, node);
  const { episodes: later, last } = posterity(outline, trace, node);
  const edits = editsOf(trace, node).map(({ kind, step }) => ({
    step,
    text: `${name} was ${kind} by ${causeOf(trace, step)}`,
  }));
  const distinct = edits.filter(({ step }, index) => step !== edits[index - 1]?.step);
  const episodes = [...ancestry(outline, trace, node), ...distinct, ...later];
  const silence =
    episodes.length === 0
      ? " No step reported a change to it, though a pass may change it silently."
      : "";
  return {
    name,
    verdict: verdictOn(outline, trace, node, last) + silence,
    episodes,
    attempts: Array.from(groupsOf(trace.nodes)(node)).filter((row) =>
      /failed|rolled-back/.test(cell(trace.outcomes, row)),
    ),
  };
}

export function pipelineMarks(outline: Outline, trace: PassesTrace): Marks {
  return (node) => {
    if (kindOf(outline, node) !== "op") return undefined;
    const eraser = trace.erasers[node] ?? -1;
    const step = eraser >= 0 ? eraser : editsOf(trace, node).at(-1)?.step;
    if (step === undefined) return undefined;
    const tone = eraser >= 0 ? "erased" : "changed";
    const verb = eraser < 0 ? "Changed" : (trace.heirs[node] ?? -1) < 0 ? "Erased" : "Replaced";
    return { label: SIGNS[tone], tone, title: `${verb} by ${causeOf(trace, step)}.` };
  };
}
