import { MLIR_VERSION } from "../../constants.js";
import { cleanText, pieceText, type Piece } from "../../text/index.js";
import type { Document } from "../document.js";
import type { Scenario } from "../schema.js";
import { isError, type Outline, type Problem, type Trace } from "../trace.js";
import type { Code } from "./code.js";
import { Refusal } from "./format.js";

/** A Scenario that has been run, with what every whole program needs of it. */
export interface Subject {
  scenario: Scenario;
  document: Document;
  trace: Trace;
  outline: Outline;
  /** The cleaned IR of the chosen piece, with every line at its number. */
  ir: string;
  verifies: boolean;
  /** The hazard, failed check or lack of convergence that the run ends in. */
  failure: Problem | undefined;
  link: string;
  fileName: string;
}

function spell({ message, place, source }: Problem): string {
  return place.line > 0 && !source ? `line ${place.line} of the IR: ${message}` : message;
}

export function subjectOf(
  given: Pick<Subject, "scenario" | "document" | "trace" | "link" | "fileName">,
): Subject {
  const { scenario, document, trace } = given;
  const failure = trace.problems.find(isError);
  const hasRun = (trace.walk ?? trace.rewrite) !== undefined;
  const isFinding = failure?.kind === "hazard" || (hasRun && failure?.kind !== "misuse");
  if (!trace.outline || (failure && !isFinding))
    throw new Refusal(`the Scenario does not run: ${failure ? spell(failure) : "it has no IR"}`);
  const piece = document.pieces[(scenario.piece ?? 1) - 1] as Piece;
  return {
    ...given,
    outline: trace.outline,
    ir: `${pieceText(cleanText(scenario.ir).text, piece).trimEnd()}\n`,
    verifies: !document.problems(true).some(isError),
    failure,
  };
}

function warning({ failure, trace }: Subject): string | undefined {
  if (!failure) return undefined;
  const cause = spell(failure);
  if (failure.kind === "hazard")
    return `HAZARD, ${cause}. The explorer stops just before it. This does not: what follows is undefined behaviour.`;
  if (failure.kind !== "convergence")
    return `WARNING, ${cause}. The explorer stops there, and this goes on.`;
  return trace.rewrite?.ending === "out-of-iterations"
    ? `NO CONVERGENCE, ${cause}.`
    : `ENDLESS, ${cause}. Unless it reaches one of the driver's limits, this runs until it is killed.`;
}

/** The paragraphs of the comment at the top. Those that start with spaces are not wrapped. */
export function introduction(subject: Subject, usage: Code): Code {
  const { scenario, link } = subject;
  return [
    `A ${scenario.mode} exported from MLIR Walk Explorer, which ran it on MLIR ${MLIR_VERSION}.`,
    link !== "" && `  ${link}`,
    warning(subject),
    usage,
  ];
}
