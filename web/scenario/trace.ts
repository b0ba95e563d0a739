import type { bindings, passBindings } from "../mlir/index.js";
import type { Piece, SetAside } from "../text/index.js";
import type { Dump } from "./modes/log/words.js";
import type { ModeName } from "./schema.js";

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
  /** The step, from 0, that it tells of. */
  step?: number;
}

/**
 * Something to tell the user. `source` names the text that `place` is in: a pattern file, a
 * script or a rule (`filter`, `inner-skip`, `root`...), or is empty for the IR.
 */
export interface Problem extends Omit<bindings.Problem, "kind" | "notes"> {
  kind: bindings.Problem["kind"] | "pieces" | "usage" | "script" | "engine" | "timeout";
  notes: Note[];
  /** The visit or step, from 0, that caused it, if one is known to have. */
  step?: number;
  /** The setting that lets the user get past it. The page offers it, and the command names it. */
  remedy?: "piece" | "log" | "wrap" | "dialect" | "no-verify" | "timeout";
  /** For `wrap`: the text in a function that takes its missing values. */
  wrapped?: string;
  /** For `dialect`: the linked dialect to switch on. */
  dialect?: string;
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

/** What every mode that runs MLIR's drivers records. */
export interface StepTrace extends Omit<
  bindings.RewriteTrace,
  "problem" | "snapshots" | "iterationCount" | "ending"
> {
  before: Listing;
  after: Listing;
}

export interface RewriteTrace
  extends StepTrace, Pick<bindings.RewriteTrace, "iterationCount" | "ending"> {
  /** Whether the driver ended as it should; the walk driver always does unless it is stopped. */
  converged: boolean;
  /** The node of the Outline that the driver worked inside. */
  root: number;
}

export type PassesTrace = Omit<
  passBindings.PipelineTrace,
  "problem" | "snapshots" | "warnings" | "areFlagsValid" | "breakingStep"
>;

/** What mlir-opt's own main function wrote, and what there is to add to that. */
export interface ToolRun extends Pick<TraceBase, "problems" | "setAside"> {
  out: Uint8Array;
  err: string;
  succeeded: boolean;
}

export interface LogTrace {
  dumps: Dump[];
  /** One row for each dump. They are of no Outline, so the rows hold nothing. */
  nodes: Int32Array;
}

export interface Results {
  walk: WalkTrace;
  rewrite: RewriteTrace;
  passes: PassesTrace;
  log: LogTrace;
}

/** What a Trace has in every mode. */
export interface TraceBase {
  problems: Problem[];
  setAside: SetAside[];
  pieces: Piece[];
  /** Absent when the text does not parse. Nodes are named by their rows in it. */
  outline?: Outline;
  logs: LogEntry[];
}

/**
 * Everything that running a Scenario gave. As in a Scenario, `mode` names the field that counts.
 * That is absent if the run never began, and a failure leaves the part of the run before it.
 */
export type Trace = {
  [Mode in ModeName]: TraceBase & { mode: Mode } & {
    [Field in ModeName]?: Field extends Mode ? Results[Field] : undefined;
  };
}[ModeName];

export function createTrace<Mode extends ModeName>(
  mode: Mode,
  base: TraceBase,
  result?: Results[Mode],
): Trace {
  return { ...base, mode, ...(result && { [mode]: result }) };
}

export function resultOf(trace: Trace): Results[ModeName] | undefined {
  return trace[trace.mode];
}

/** The IR on both sides of one rewrite step. */
export interface StepListings {
  before: Listing;
  after: Listing;
}
