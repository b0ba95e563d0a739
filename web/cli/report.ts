import { once } from "node:events";
import path from "node:path";
import {
  isError,
  stepAt,
  visitAt,
  type Note,
  type Problem,
  type Scenario,
  type Trace,
  type Visit,
} from "../scenario/index.js";
import { EXIT } from "./failure.js";

const RULE = /^(inner-)?(filter|skip|interrupt|erase|root)$/;
const ROWS_PER_WRITE = 10_000;

/** Text from a link must not be able to drive the terminal. */
function harmless(text: string): string {
  return text.replace(
    /[^\P{Cc}\t\n]/gu,
    (control) => `\\${control.charCodeAt(0).toString(16).padStart(2, "0")}`,
  );
}

export function warn(line: string): void {
  console.error(harmless(line));
}

export async function write(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

/**
 * Explains on standard error, and returns the exit status.
 * @param paths how the user wrote the files, of which a Scenario has only the names
 */
export function reportProblems(
  name: string,
  { problems, setAside }: Pick<Trace, "problems" | "setAside">,
  paths: string[] = [],
): number {
  const locate = (source: string, { line, column }: Note["place"]) => {
    if (RULE.test(source)) return line > 0 ? `--${source}:${column}` : `--${source}`;
    const file =
      paths.find((given) => path.basename(given) === (source || name)) ?? (source || name);
    return line > 0 ? `${file}:${line}:${column}` : file;
  };
  for (const { line, message } of setAside)
    warn(`${locate("", { line, column: 1 })}: note: ${message}`);
  for (const problem of problems) {
    const hazard = problem.kind === "hazard" ? "hazard: " : "";
    warn(
      `${locate(problem.source, problem.place)}: ${problem.severity}: ${hazard}${problem.message}`,
    );
    for (const {
      message,
      place,
      source = RULE.test(problem.source) ? "" : problem.source,
    } of problem.notes) {
      warn(place.line > 0 ? `${locate(source, place)}: note: ${message}` : `note: ${message}`);
    }
  }
  const isUsage = ({ kind }: Problem) => kind === "usage" || kind === "selector";
  const errors = problems.filter(isError);
  if (errors.length === 0) return EXIT.ran;
  return errors.some((error) => isUsage(error) && !error.message.includes("matches nothing"))
    ? EXIT.usage
    : EXIT.failed;
}

/** A million rows are never all objects, or one string, at once. */
async function writeRows(
  count: number,
  separator: string,
  spell: (row: number) => string,
): Promise<void> {
  for (let first = 0; first < count; first += ROWS_PER_WRITE) {
    const rows = Array.from({ length: Math.min(ROWS_PER_WRITE, count - first) }, (_, offset) =>
      spell(first + offset),
    );
    await write((first > 0 ? separator : "") + rows.join(separator));
  }
}

async function writeJson(
  fields: object,
  listName: string,
  count: number,
  item: (row: number) => object,
): Promise<void> {
  await write(`{"${listName}":[`);
  await writeRows(count, ",", (row) => `\n${JSON.stringify(item(row))}`);
  await write(`\n],${JSON.stringify(fields).slice(1)}\n`);
}

function spellVisit({ name, line, result, stage, depth, erased }: Visit): string {
  const parts = [
    name,
    stage !== undefined && `stage ${stage}`,
    line !== null && `line ${line}`,
    erased && "erased",
    result !== "advance" && result,
  ];
  return `${"  ".repeat(depth)}${harmless(parts.filter(Boolean).join("  ")).replaceAll("\n", "\\0a")}\n`;
}

export async function printTrace(scenario: Scenario, trace: Trace, json: boolean): Promise<void> {
  const { outline, walk, rewrite, problems, logs } = trace;
  if (outline && walk) {
    const visit = (row: number) => visitAt(outline, walk, row);
    if (json)
      await writeJson(
        { result: walk.result, ir: walk.ir, problems, logs },
        "visits",
        walk.nodes.length,
        visit,
      );
    else await writeRows(walk.nodes.length, "", (row) => spellVisit(visit(row)));
  } else if (outline && rewrite) {
    const { after, converged, ending, iterationCount, omittedSteps } = rewrite;
    const patterns = rewrite.catalogue.filter(
      ({ attempts, origin }) => attempts > 0 || origin !== "canonicalization",
    );
    const fields = {
      ir: after.text,
      converged,
      ending,
      iterations: iterationCount,
      omittedSteps,
      patterns,
      problems,
      logs,
    };
    if (json)
      await writeJson(fields, "events", rewrite.nodes.length, (row) =>
        stepAt(outline, rewrite, row),
      );
    else await write(`${after.text}\n`);
  }
  const unit = scenario.mode === "walk" ? "visit" : "step";
  for (const { step, message } of logs)
    warn(`${step < 0 ? "log" : `log at ${unit} ${step + 1}`}: ${message}`);
}
