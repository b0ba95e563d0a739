import type { bindings } from "../mlir/index.js";
import type { Piece, SetAside } from "../text/index.js";

export type Outline = bindings.Outline;
export type Listing = bindings.Listing;
export type Place = bindings.Place;
export type PatternInfo = bindings.PatternInfo;

/** A column of enumerated values, one byte each. */
export interface Column<Name> {
  codes: Uint8Array;
  names: Name[];
}

export function cell<Name>(column: Column<Name>, row: number): Name {
  return column.names[column.codes[row] ?? 0] as Name;
}

export interface Note extends bindings.Note {
  /** When it is not the problem's own source. */
  source?: string;
}

/**
 * Something to tell the user. `source` names the text that `place` is in: a pattern file, a
 * script or a rule (`filter`, `inner-skip`, `root`...), or is empty for the IR.
 */
export interface Problem extends Omit<bindings.Problem, "kind" | "notes"> {
  kind: bindings.Problem["kind"] | "pieces" | "usage" | "script" | "engine" | "timeout";
  notes: Note[];
}

export function problemOf(
  kind: Problem["kind"],
  message: string,
  details: Partial<Problem> = {},
): Problem {
  return {
    kind,
    severity: "error",
    message,
    place: { line: 0, column: 0 },
    source: "",
    notes: [],
    ...details,
  };
}

export function adviceNote(message: string): Note {
  return { message, place: { line: 0, column: 0 } };
}

export function isError({ severity }: Problem): boolean {
  return severity === "error";
}

/** What a script logged, at the visit or rewrite step that was running (from 0), or at -1. */
export interface LogEntry {
  step: number;
  message: string;
}

export interface WalkTrace extends Omit<bindings.WalkTrace, "notes" | "newNodes"> {
  /** The visited nodes that a script created, by id. */
  newNodes: Record<number, bindings.NewNode>;
  /** That of the last walk that no callback started. */
  result: bindings.WalkTrace["results"]["names"][number];
  /** The IR afterwards, if the walk changed it. */
  ir?: string;
}

export interface RewriteTrace extends Omit<bindings.RewriteTrace, "problem" | "snapshots"> {
  before: Listing;
  after: Listing;
  /** Whether the driver ended as it should; the walk driver always does unless it is stopped. */
  converged: boolean;
}

/** Everything that running a Scenario gave. A hazard leaves the part of the run before it. */
export interface Trace {
  problems: Problem[];
  setAside: SetAside[];
  pieces: Piece[];
  /** Absent when the text does not parse. Nodes are named by their rows in it. */
  outline?: Outline;
  walk?: WalkTrace;
  rewrite?: RewriteTrace;
  logs: LogEntry[];
}

/** The IR on both sides of one rewrite step. */
export interface StepListings {
  before: Listing;
  after: Listing;
}
