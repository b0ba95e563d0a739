import { cell } from "../../trace.js";
import type { ModeEntry } from "../mode.js";
import { accountOfSteps, tallySteps } from "../steps.js";
import type { NamedFile } from "./settings.js";
import { withShorterPipeline } from "./simplify.js";
import { describeStep, labelOf, passOf, pathFrom, rowsOfKind } from "./tree.js";

/** This finds an option that names the folder which holds all of a pipeline's files. */
const WHOLE_FOLDER = /[=,]["'{]?\.\/?(?![\w./-])/;

export const PASSES_MODE: ModeEntry<"passes"> = {
  noun: "pass pipeline",
  rowNoun: "step",
  usedPart(settings, sides, ir) {
    // A reproducer has its pipeline in the IR, and a transform script may run passes of its own.
    const texts = [ir, ...sides.map(({ pipeline }) => pipeline)];
    const isNamed = ({ name }: NamedFile) =>
      texts.some((text) => text.includes(name.split("/")[0] ?? name) || WHOLE_FOLDER.test(text));
    return { ...settings, files: settings.files.filter(isNamed) };
  },
  compareField: "comparePasses",
  findConflict: () => undefined,
  sourceFiles: ({ files }) => files.map((file) => ({ ...file, title: "File", language: "mlir" })),
  account(trace, outline) {
    // Of the many steps, a report lists the passes and the way to the first failure.
    const failure = trace.remarks.find(({ problem }) => problem.severity === "error")?.step ?? -1;
    const stop = trace.outcomes.codes.lastIndexOf(trace.outcomes.names.indexOf("stopped"));
    const wanted = [...rowsOfKind(trace, "pass"), ...pathFrom(trace, Math.max(failure, stop))];
    const title = trace.succeeded ? "Resulting IR" : "IR when the pipeline failed";
    return {
      ...accountOfSteps(trace, outline, title),
      rows: [...new Set(wanted)].sort((left, right) => left - right),
      cellsOf(row) {
        const outcome = cell(trace.outcomes, row);
        return [describeStep(trace, row), outcome === "applied" ? "changed" : outcome];
      },
    };
  },
  simplifications: withShorterPipeline,
  summary: ({ after }) => after.text,
  tally: (trace, _outline, count) => tallySteps(trace, count),
  findingOf({ kind, message, step = -1 }, trace) {
    const pass = passOf(trace, step);
    if (pass === undefined || (kind !== "pass" && kind !== "convergence")) return undefined;
    const names = [...new Set(message.match(/'[^']*'/g))].sort().join(", ");
    const what = kind === "pass" ? message : `it never ends, with ${names}`;
    return `a failure of pass '${labelOf(trace, pass)}': ${what}`;
  },
};
