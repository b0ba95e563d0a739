import { MLIR_VERSION } from "../../constants.js";
import type { Document } from "../document.js";
import { modeOf } from "../modes/index.js";
import type { Scenario } from "../schema.js";
import { isError, resultOf, type Outline, type Problem, type Trace } from "../trace.js";
import type { Watch } from "../watch.js";
import type { Code } from "./code.js";
import { Refusal } from "./format.js";

/** This is a Scenario that has been run. */
export interface Given {
  scenario: Scenario;
  document: Document;
  watch: Watch;
  trace: Trace;
  link: string;
  fileName: string;
}

/** A Subject adds what every export of a whole program needs. */
export interface Subject extends Given {
  outline: Outline;
  /** This is the cleaned IR of the chosen piece, with every line at its original number. */
  ir: string;
  /** Whether the program can have the parser verify the IR. */
  verifies: boolean;
  /** This is the crash, hazard, failed check or lack of convergence that the run ends in. */
  failure: Problem | undefined;
}

function spell({ message, place, source }: Problem): string {
  return place.line > 0 && !source ? `line ${place.line} of the IR: ${message}` : message;
}

export function subjectOf(given: Given): Subject {
  const { scenario, document, watch, trace } = given;
  const failure = trace.problems.find(isError);
  const isFinding =
    failure?.kind === "hazard" ||
    watch.precautions.skip === "verifier" ||
    (resultOf(trace) && failure?.kind !== "misuse");
  if (!trace.outline || (failure && !isFinding))
    throw new Refusal(`the Scenario does not run: ${failure ? spell(failure) : "it has no IR"}`);
  // A program for a Scenario without verification leaves it out only where it has to.
  const verifies = watch.precautions.skip
    ? scenario[scenario.mode].verify
    : !document.problems(true, watch).some(isError);
  return {
    ...given,
    outline: trace.outline,
    ir: `${document.text.trimEnd()}\n`,
    verifies,
    failure,
  };
}

function warning({ trace }: Given): string | undefined {
  const failure = trace.problems.find(isError);
  if (!failure) return undefined;
  const cause = spell(failure);
  if (failure.kind === "engine")
    return `CRASH, ${cause}. A build of MLIR without assertions may give a wrong result instead.`;
  if (failure.kind === "timeout") return `HANG, ${cause}. This may run until it is killed.`;
  if (failure.kind === "hazard")
    return `HAZARD, ${cause}. The explorer stops just before it. This does not: what follows is undefined behaviour.`;
  if (failure.kind === "pass" || (trace.passes && failure.kind !== "convergence"))
    return `FAILURE, ${cause}.`;
  if (failure.kind !== "convergence")
    return `WARNING, ${cause}. The explorer stops there, and this goes on.`;
  return trace.rewrite?.ending === "out-of-iterations"
    ? `NO CONVERGENCE, ${cause}.`
    : `ENDLESS, ${cause}. Unless it reaches one of the driver's limits, this runs until it is killed.`;
}

/**
 * Returns the paragraphs of the comment at the top. Those that start with spaces are not wrapped.
 */
export function introduction(subject: Given, usage: Code): Code {
  const { scenario, link } = subject;
  return [
    `A ${modeOf(scenario.mode).noun} exported from MLIR Walk Explorer, which ran it on MLIR ${MLIR_VERSION}.`,
    link !== "" && `  ${link}`,
    warning(subject),
    usage,
  ];
}
