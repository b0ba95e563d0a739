import type { ModeName, Scenario } from "../schema.js";
import type { Outline, Problem, Results } from "../trace.js";

/** This is a text that the user wrote besides the IR. */
export interface SourceFile {
  title: string;
  name: string;
  language: "js" | "pdll" | "mlir";
  source: string;
}

/** This is a result as text, for a report. */
export interface Account {
  /** This says what the rows are, such as "Visits". */
  title: string;
  /** These rows are worth listing. It is absent if all of them are. */
  rows?: number[];
  cellsOf: (row: number) => (string | false | undefined)[];
  ir?: { title: string; text: string | undefined };
}

/** This is a way to make settings simpler. It is applied to both sides of a comparison. */
export type Simplification<Mode extends ModeName> = (settings: Scenario[Mode]) => Scenario[Mode];

/**
 * An entry holds what the rest of the program needs to know about a mode, as far as that needs no
 * engine.
 */
export interface ModeEntry<Mode extends ModeName> {
  /** This is what one run is called in a sentence. */
  noun: string;
  /** This is what one row of its result is called. */
  rowNoun: string;
  /**
   * Returns the part of the settings that their run uses. `sides` holds the settings of both sides
   * of a comparison, and `ir` is the text that they run on.
   */
  usedPart: (
    settings: Scenario[Mode],
    sides: Scenario[Mode][],
    ir: string,
  ) => Partial<Scenario[Mode]>;
  /** This is the field of a View that holds the settings to compare with. */
  compareField: `compare${Capitalize<Mode>}`;
  /** Returns why the settings cannot go together, if they cannot. */
  findConflict: (settings: Scenario[Mode]) => string | undefined;
  sourceFiles: (settings: Scenario[Mode]) => SourceFile[];
  account: (result: Results[Mode], outline: Outline) => Account;

  /**
   * Returns what a shrink compares with when there is no failure and the user has chosen nothing.
   */
  rival?: (settings: Scenario[Mode]) => { settings: Scenario[Mode]; names: [string, string] };
  /** Returns each way to drop one thing from the settings. The larger cuts come last. */
  simplifications: (settings: Scenario[Mode], result?: Results[Mode]) => Simplification<Mode>[];
  /** Returns a text that is equal for two runs on one IR if they came to the same result. */
  summary: (result: Results[Mode]) => string;
  /** Counts what happened, in words that stay the same while the IR shrinks. */
  tally: (
    result: Results[Mode],
    outline: Outline,
    count: (event: string, times?: number) => void,
  ) => void;
  /** Returns the finding that one of this mode's own problems stands for, if there is one. */
  findingOf?: (problem: Problem, result: Results[Mode]) => string | undefined;
}
