import { MLIR_VERSION } from "../../constants.js";
import { modeOf, type Account } from "../modes/index.js";
import { createScenario, type Scenario } from "../schema.js";
import { resultOf, type Outline, type Problem, type Trace } from "../trace.js";
import { fileOf, type Code } from "./code.js";
import { fileNameOf, type Exported } from "./format.js";

const MAX_ROWS = 100;

/**
 * Puts text in a fence that is longer than any run of backticks in it, so that nothing in it is
 * Markdown.
 */
function fenced(language: string, text: string): string {
  const runs = text.match(/`+/g) ?? [];
  const fence = "`".repeat(runs.reduce((most, run) => Math.max(most, run.length + 1), 3));
  return `${fence}${language}\n${text.replace(/\n$/, "")}\n${fence}`;
}

function section(title: string, language: string, text: string | undefined): Code {
  return text ? [`### ${title}`, "", fenced(language, text)] : undefined;
}

/** Returns the settings that differ from MLIR's defaults. Files have sections of their own. */
function spellSettings(scenario: Scenario): string {
  const defaults: Record<string, unknown> = createScenario({ ir: "" })[scenario.mode];
  const settings = { piece: scenario.piece, ...scenario[scenario.mode] };
  const lines = Object.entries<unknown>({
    ...settings,
    patterns: undefined,
    script: undefined,
    files: undefined,
  })
    .filter(([name, value]) => value !== undefined && spell(value) !== spell(defaults[name]))
    .map(([name, value]) => `${name}: ${spell(value)}`);
  return lines.join("\n") || "MLIR's defaults";
}

function spell(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

function sourceFiles(scenario: Scenario): Code[] {
  return modeOf(scenario.mode)
    .sourceFiles(scenario[scenario.mode])
    .map(({ title, name, language, source }) =>
      section(title, language, `// ${JSON.stringify(name)}\n${source}`),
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

function table(rowCount: number, { rows, cellsOf }: Account): string {
  const count = rows?.length ?? rowCount;
  const lines = Array.from({ length: Math.min(count, MAX_ROWS) }, (_, index) => {
    const row = rows?.[index] ?? index;
    return [`${row + 1}.`, ...cellsOf(row)].filter(Boolean).join("  ");
  });
  return [...lines, ...(count > MAX_ROWS ? [`and ${count - MAX_ROWS} more`] : [])].join("\n");
}

function outcome(trace: Trace): Code[] {
  const result = resultOf(trace);
  if (!result) return [];
  // Only a log has a result and no Outline, and its account needs none.
  const account = modeOf(trace.mode).account(result, trace.outline as Outline);
  const { title, ir } = account;
  return [
    section(title, "text", table(result.nodes.length, account)),
    ir && section(ir.title, "mlir", ir.text),
  ];
}

interface Run {
  scenario: Scenario;
  trace: Trace;
}

/**
 * Writes a bug report. It needs only Traces, so a Scenario that kills the engine has one too.
 * @param runs one, or the two sides of a comparison
 */
export function exportMarkdown(runs: Run[], link: string): Exported {
  const [{ scenario }] = runs as [Run];
  const address = link.replace(/[\s<>\\`&]/g, (character) =>
    character === "&" ? "&amp;" : encodeURIComponent(character),
  );
  const sides = runs.flatMap((run, side) => [
    side > 0 && "## Compared with",
    section("Problems", "text", run.trace.problems.map(spellProblem).join("\n")),
    section("Settings", "text", spellSettings(run.scenario)),
    side === 0 && section("IR", "mlir", scenario.ir),
    ...(side === 0 ? scenario.dialects : []).map(({ name, source = "" }) =>
      section("Dialect", "text", `// ${JSON.stringify(name)}\n${source}`),
    ),
    ...sourceFiles(run.scenario),
    ...outcome(run.trace),
  ]);
  const text = fileOf([
    `## A ${modeOf(scenario.mode).noun} on MLIR ${MLIR_VERSION}`,
    link !== "" && `[Step through it in MLIR Walk Explorer](<${address}>)`,
    ...sides,
  ]);
  return { text, fileName: fileNameOf(scenario.name, scenario.mode, "markdown") };
}
