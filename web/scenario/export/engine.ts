import { findConflict, hasScripts, modeOf } from "../modes/index.js";
import type { Runner } from "../runner.js";
import type { ModeName, Scenario } from "../schema.js";
import type { Outline } from "../trace.js";
import { rewriteProgram, rewriteSnippet, walkProgram, walkSnippet } from "./cpp/index.js";
import { fileNameOf, Refusal, type Exported, type Snippets } from "./format.js";
import { litOfInput, litOfRewrite } from "./lit.js";
import { litOfPasses } from "./lit-passes.js";
import { pythonProgram, pythonSnippet } from "./python/index.js";
import { subjectOf, type Subject } from "./subject.js";

export type ProgramFormat = "cpp" | "python" | "lit";

interface Writers {
  programs: Record<ProgramFormat, (subject: Subject) => string>;
  snippets: Record<keyof Snippets, (scenario: Scenario, outline: Outline | undefined) => string>;
}

const refuse = (reason: string) => (): never => {
  throw new Refusal(reason);
};

const noDriversInPython = refuse("only a walk can be written in Python so far");

const onlyAsCommand = refuse("a pipeline needs no program: its lit test has the mlir-opt command");

const onlyOfDumps = refuse("a log runs nothing: open one of its dumps, and export that");

const WRITERS: Record<ModeName, Writers> = {
  walk: {
    programs: {
      cpp: walkProgram,
      python: pythonProgram,
      lit: refuse("mlir-opt has no pass that runs a walk of your choice"),
    },
    snippets: { cpp: walkSnippet, python: pythonSnippet },
  },
  rewrite: {
    programs: { cpp: rewriteProgram, python: noDriversInPython, lit: litOfRewrite },
    snippets: { cpp: rewriteSnippet, python: noDriversInPython },
  },
  passes: {
    programs: { cpp: onlyAsCommand, python: onlyAsCommand, lit: litOfPasses },
    snippets: { cpp: onlyAsCommand, python: onlyAsCommand },
  },
  log: {
    programs: { cpp: onlyOfDumps, python: onlyOfDumps, lit: onlyOfDumps },
    snippets: { cpp: onlyOfDumps, python: onlyOfDumps },
  },
};

function refuseDialects({ dialects: [first] }: Scenario): string | undefined {
  return (
    first && `native MLIR would have to be built with '${first.name}', which this Scenario adds`
  );
}

function attempt(scenario: Scenario, write: () => string): Snippets["cpp"] {
  const script = modeOf(scenario.mode)
    .sourceFiles(scenario[scenario.mode])
    .find(({ language }) => language === "js");
  const refusal = script
    ? `'${script.name}' is JavaScript, which only the explorer runs`
    : (refuseDialects(scenario) ?? findConflict(scenario));
  if (refusal) return { refusal };
  try {
    return { text: write() };
  } catch (error) {
    if (error instanceof Refusal) return { refusal: error.message };
    throw error;
  }
}

export async function exportProgram(
  runner: Runner,
  scenario: Scenario,
  format: ProgramFormat,
  link: string,
): Promise<Exported> {
  if (scenario.mode === "log") return attempt(scenario, onlyOfDumps) as Exported;
  // A Scenario with a script is refused before anything of it is run.
  const refusal = attempt(scenario, () => "");
  if (hasScripts(scenario) && "refusal" in refusal) return refusal;
  const trace = await runner.run(scenario);
  const { watch } = runner;
  const fileName = fileNameOf(scenario.name, scenario.mode, format);
  const given = { scenario, document: runner.open(scenario), watch, trace, link, fileName };
  // If MLIR dies on reading the input, then that is the test, whatever was to be run on it.
  const diedOnInput = watch.precautions.skip && format === "lit";
  const written = attempt(scenario, () =>
    diedOnInput ? litOfInput(given) : WRITERS[scenario.mode].programs[format](subjectOf(given)),
  );
  return "text" in written ? { ...written, fileName } : written;
}

/** Returns the short forms of the exports. Nothing is run for them, so they are cheap. */
export function exportSnippets(runner: Runner, scenario: Scenario): Snippets {
  const outline = scenario.mode === "log" ? undefined : runner.open(scenario).parsed?.outline;
  const { cpp, python } = WRITERS[scenario.mode].snippets;
  return {
    cpp: attempt(scenario, () => cpp(scenario, outline)),
    python: attempt(scenario, () => python(scenario, outline)),
  };
}
