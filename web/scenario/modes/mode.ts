import type { EngineName } from "../../mlir/index.js";
import type { ModeName, Scenario } from "../schema.js";
import type { Outline, Problem, Results } from "../trace.js";

/** A text that the user wrote besides the IR. */
export interface SourceFile {
  title: string;
  name: string;
  language: "js" | "pdll" | "mlir";
  source: string;
}

/** A result as text, for a report. */
export interface Account {
  /** What the rows are, such as "Visits". */
  title: string;
  /** The rows worth listing, if not all are. */
  rows?: number[];
  cellsOf: (row: number) => (string | false | undefined)[];
  ir?: { title: string; text: string | undefined };
}

/** A way to make settings simpler. It is applied to both sides of a comparison. */
export type Simplification<Mode extends ModeName> = (settings: Scenario[Mode]) => Scenario[Mode];

/** What the rest of the program needs to know about a mode, as far as that needs no engine. */
export interface ModeEntry<Mode extends ModeName> {
  /** What one run is called in a sentence. */
  noun: string;
  /** What one row of its result is called. */
  rowNoun: string;
  /** The smallest engine that can run it. */
  engine: (settings: Scenario[Mode]) => EngineName;
  /** The field of a View that holds the settings to compare with. */
  compareField: `compare${Capitalize<Mode>}`;
  /** Why the settings cannot go together, if they cannot. */
  findConflict: (settings: Scenario[Mode]) => string | undefined;
  sourceFiles: (settings: Scenario[Mode]) => SourceFile[];
  account: (result: Results[Mode], outline: Outline) => Account;

  /** What a shrink compares with when there is no failure and the user has chosen nothing. */
  rival?: (settings: Scenario[Mode]) => { settings: Scenario[Mode]; names: [string, string] };
  /** Each way to drop one thing from the settings, the larger last. */
  simplifications: (settings: Scenario[Mode], result?: Results[Mode]) => Simplification<Mode>[];
  /** Equal for two runs on one IR if they came to the same. */
  summary: (result: Results[Mode]) => string;
  /** Counts what happened, in words that stay the same while the IR shrinks. */
  tally: (
    result: Results[Mode],
    outline: Outline,
    count: (event: string, times?: number) => void,
  ) => void;
  /** The finding that a problem of this mode's own stands for, if it does for one. */
  findingOf?: (problem: Problem, result: Results[Mode]) => string | undefined;
}
