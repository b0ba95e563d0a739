import { problemOf, type Note, type Problem } from "../trace.js";
import { MEMORY_LIMIT_MB } from "./machine.js";
import type { Thrown } from "./wire.js";

/** The innermost frame of a stack that is in one of the user's scripts. */
function findInScripts(stack: string, scripts: string[]): Pick<Problem, "source" | "place"> {
  for (const frame of stack.split("\n")) {
    const [, before = "", line, column = "1"] = /^(.*?):(\d+)(?::(\d+))?\)?$/.exec(frame) ?? [];
    const source = scripts.find(
      (name) => before.endsWith(`(${name}`) || before.endsWith(` ${name}`),
    );
    if (source !== undefined)
      return { source, place: { line: Number(line), column: Number(column) } };
  }
  return { source: scripts.at(-1) ?? "", place: { line: 0, column: 0 } };
}

const CAUSES: [RegExp, string][] = [
  [
    /^InternalError: interrupted/,
    "the script was stopped because it ran too long: look for an endless loop in this function",
  ],
  [
    /^InternalError: (out of memory|string too long)/,
    `the script was stopped because it ran out of memory (the limit is ${MEMORY_LIMIT_MB} MB)`,
  ],
  [
    /^(InternalError|RangeError): (stack overflow|Maximum call stack)/,
    "the script was stopped because it ran out of stack: look for endless recursion",
  ],
];
const WITHHELD =
  /^ReferenceError: '(fetch|XMLHttpRequest|WebSocket|localStorage|indexedDB|window|document|self|process|require|Date|performance|setTimeout)'/;

export function explainThrown(
  { name, message, stack, problem }: Thrown,
  scripts: string[],
): Problem {
  const inScript = findInScripts(stack, scripts);
  if (problem?.kind === "hazard" || problem?.kind === "convergence") {
    const note: Note = { message: "the script does it here", ...inScript };
    return { ...problem, notes: [...problem.notes, note] };
  }
  if (problem) {
    const { place, source } = problem;
    const subject: Note[] =
      place.line > 0 && problem.kind === "misuse"
        ? [{ message: "it stood here", place, source }]
        : [];
    const notes = [...subject, ...problem.notes.map((note) => ({ ...note, source }))];
    return problemOf("script", problem.kind === "misuse" ? problem.message : message, {
      ...inScript,
      notes,
    });
  }
  const text = `${name}: ${message}`;
  const advice = WITHHELD.test(text) ? "; a script has no network, storage, DOM or clock" : "";
  return problemOf(
    "script",
    CAUSES.find(([pattern]) => pattern.test(text))?.[1] ?? text + advice,
    inScript,
  );
}
