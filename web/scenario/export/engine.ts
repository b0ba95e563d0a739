import type { Runner } from "../runner.js";
import type { Scenario } from "../schema.js";
import { findConflict } from "../conflicts.js";
import { cppProgram, cppSnippet } from "./cpp/index.js";
import { fileNameOf, Refusal, type Exported, type Snippets } from "./format.js";
import { exportLit } from "./lit.js";
import { pythonProgram, pythonSnippet } from "./python/index.js";
import { subjectOf } from "./subject.js";

const WRITERS = { cpp: cppProgram, python: pythonProgram, lit: exportLit };

export type ProgramFormat = keyof typeof WRITERS;

function attempt(scenario: Scenario, write: () => string): Snippets["cpp"] {
  const { mode, walk, rewrite } = scenario;
  const script =
    mode === "walk"
      ? walk.script
      : rewrite.patterns.find(({ enabled, language }) => enabled && language === "js");
  const refusal = script
    ? `'${script.name}' is JavaScript, which only the explorer runs`
    : findConflict(scenario);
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
  const trace = await runner.run(scenario);
  const fileName = fileNameOf(scenario.name, scenario.mode, format);
  const written = attempt(scenario, () =>
    WRITERS[format](
      subjectOf({ scenario, document: runner.open(scenario), trace, link, fileName }),
    ),
  );
  return "text" in written ? { ...written, fileName } : written;
}

/** Nothing is run for these, so they are cheap. */
export function exportSnippets(runner: Runner, scenario: Scenario): Snippets {
  const outline = runner.open(scenario).parsed?.outline;
  return {
    cpp: attempt(scenario, () => cppSnippet(scenario, outline)),
    python: attempt(scenario, () => pythonSnippet(scenario)),
  };
}
