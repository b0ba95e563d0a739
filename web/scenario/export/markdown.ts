import { MLIR_VERSION } from "../../constants.js";
import { stepAt, visitAt } from "../rows.js";
import { createScenario, type Scenario } from "../schema.js";
import type { Problem, Trace } from "../trace.js";
import { fileOf, type Code } from "./code.js";
import { fileNameOf, type Exported } from "./format.js";

const MAX_ROWS = 100;

/** A fence longer than any run of backticks in the text, so that nothing in it is Markdown. */
function fenced(language: string, text: string): string {
  const runs = text.match(/`+/g) ?? [];
  const fence = "`".repeat(runs.reduce((most, run) => Math.max(most, run.length + 1), 3));
  return `${fence}${language}\n${text.replace(/\n$/, "")}\n${fence}`;
}

function section(title: string, language: string, text: string | undefined): Code {
  return text ? [`### ${title}`, "", fenced(language, text)] : undefined;
}

/** The settings that differ from MLIR's defaults. Files have sections of their own. */
function spellSettings(scenario: Scenario): string {
  const defaults: Record<string, unknown> = createScenario({ ir: "" })[scenario.mode];
  const settings = { piece: scenario.piece, ...scenario[scenario.mode] };
  const lines = Object.entries<unknown>({ ...settings, patterns: undefined, script: undefined })
    .filter(([name, value]) => value !== undefined && spell(value) !== spell(defaults[name]))
    .map(([name, value]) => `${name}: ${spell(value)}`);
  return lines.join("\n") || "MLIR's defaults";
}

function spell(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

function sourceFiles({ mode, walk, rewrite }: Scenario): Code[] {
  const withName = ({ name, source }: { name: string; source: string }) =>
    `// ${JSON.stringify(name)}\n${source}`;
  if (mode === "walk") return [section("Script", "js", walk.script && withName(walk.script))];
  return rewrite.patterns
    .filter(({ enabled }) => enabled)
    .map((file) =>
      section("Patterns", file.language === "pdl" ? "mlir" : file.language, withName(file)),
    );
}

function spellProblem({ kind, severity, message, place, source, notes }: Problem): string {
  const at = ({ line }: Problem["place"]) => (line > 0 ? ` (line ${line})` : "");
  const label = kind === "hazard" ? kind : severity;
  return [
    `${label}${source && ` in ${source}`}${at(place)}: ${message}`,
    ...notes.map((note) => `  note${at(note.place)}: ${note.message}`),
  ].join("\n");
}

function table(count: number, cellsOf: (row: number) => (string | false | undefined)[]): string {
  const rows = Array.from({ length: Math.min(count, MAX_ROWS) }, (_, row) =>
    [`${row + 1}.`, ...cellsOf(row)].filter(Boolean).join("  "),
  );
  return [...rows, ...(count > MAX_ROWS ? [`and ${count - MAX_ROWS} more`] : [])].join("\n");
}

function outcome({ outline, walk, rewrite }: Trace): Code[] {
  const onLine = (line: number | null) => line !== null && `line ${line}`;
  if (outline && walk) {
    const visits = table(walk.nodes.length, (row) => {
      const { depth, name, stage, line, erased, result } = visitAt(outline, walk, row);
      const staged = stage === undefined ? name : `${name}  stage ${stage}`;
      return ["  ".repeat(depth) + staged, onLine(line), erased && "erased", result];
    });
    return [section("Visits", "text", visits), section("IR after the walk", "mlir", walk.ir)];
  }
  if (!outline || !rewrite) return [];
  const steps = table(rewrite.nodes.length, (row) => {
    const step = stepAt(outline, rewrite, row);
    return [step.pattern ?? step.kind, step.name, onLine(step.line), step.outcome, step.reason];
  });
  return [
    section("Steps", "text", steps),
    section(`Resulting IR (${rewrite.ending})`, "mlir", rewrite.after.text.trimEnd()),
  ];
}

/** A bug report. It needs only the Trace, so a Scenario that kills the engine has one too. */
export function exportMarkdown(scenario: Scenario, trace: Trace, link: string): Exported {
  const address = link.replace(/[\s<>\\`&]/g, (character) =>
    character === "&" ? "&amp;" : encodeURIComponent(character),
  );
  const text = fileOf([
    `## A ${scenario.mode} on MLIR ${MLIR_VERSION}`,
    link !== "" && `[Step through it in MLIR Walk Explorer](<${address}>)`,
    section("Problems", "text", trace.problems.map(spellProblem).join("\n")),
    section("Settings", "text", spellSettings(scenario)),
    section("IR", "mlir", scenario.ir),
    ...sourceFiles(scenario),
    ...outcome(trace),
  ]);
  return { text, fileName: fileNameOf(scenario.name, scenario.mode, "markdown") };
}
