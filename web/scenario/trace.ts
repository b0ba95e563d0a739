import type { bindings, passBindings } from "../mlir/index.js";
import type { Piece, SetAside } from "../text/index.js";
import type { Dump } from "./modes/log/words.js";
import type { ModeName } from "./schema.js";

export type Outline = bindings.Outline;
export type Listing = bindings.Listing;
export type Place = bindings.Place;
export type PatternInfo = bindings.PatternInfo;

/** This is a column of enumerated values, one byte each. */
export interface Column<Name> {
  codes: Uint8Array;
  names: Name[];
}

export function cell<Name>(column: Column<Name>, row: number): Name {
  return column.names[column.codes[row] ?? 0] as Name;
}

export interface Note extends bindings.Note {
  /** This names the text that the note is in, when that is not the problem's own source. */
  source?: string;
  /** The note tells of this step, counted from 0. */
  step?: number;
}

/**
 * A Problem is something to tell the user. `source` names the text that `place` is in: a pattern
 * file, a script or a rule (`filter`, `inner-skip`, `root`...), or is empty for the IR.
 */
export interface Problem extends Omit<bindings.Problem, "kind" | "notes"> {
  kind: bindings.Problem["kind"] | "pieces" | "usage" | "script" | "engine" | "timeout";
  notes: Note[];
  /** This visit or step, counted from 0, caused the problem, if one is known to have. */
  step?: number;
  /**
   * This setting lets the user get past the problem. The page offers it, and the command names it.
   */
  remedy?: "piece" | "log" | "wrap" | "dialect" | "no-verify" | "timeout" | "without-options";
  /** For the remedy `wrap`, this is the text inside a function that takes its missing values. */
  wrapped?: string;
  /** For the remedy `dialect`, this is the linked dialect to switch on. */
  dialect?: string;
  /** For the remedy `without-options`, this is the pipeline without those that MLIR lacks. */
  pipeline?: string;
  /** Whether the engine failed before it had loaded, so that the input is not to blame. */
  isUnloaded?: boolean;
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

/**
 * An entry is what a script logged, with the visit or rewrite step that was running, counted from
 * 0, or -1 for none.
 */
export interface LogEntry {
  step: number;
  message: string;
}

export interface WalkTrace extends Omit<bindings.WalkTrace, "notes" | "newNodes"> {
  /** These are the visited nodes that a script created, by id. */
  newNodes: Record<number, bindings.NewNode>;
  /** This is the result of the last walk that no callback started. */
  result: bindings.WalkTrace["results"]["names"][number];
  /** This is the IR afterwards, if the walk changed it. */
  ir?: string;
}

/** Every mode that runs MLIR's drivers records this much. */
export interface StepTrace extends Omit<
  bindings.RewriteTrace,
  "problem" | "snapshots" | "iterationCount" | "ending"
> {
  before: Listing;
  after: Listing;
}

export interface RewriteTrace
  extends StepTrace, Pick<bindings.RewriteTrace, "iterationCount" | "ending"> {
  /** Whether the driver ended as it should. The walk driver always does, unless it is stopped. */
  converged: boolean;
  /** This is the node of the Outline that the driver worked inside. */
  root: number;
}

export type PassesTrace = Omit<
  passBindings.PipelineTrace,
  "problem" | "snapshots" | "warnings" | "areFlagsValid" | "breakingStep"
>;

/** This holds what mlir-opt's own main function wrote, and what there is to add to that. */
export interface ToolRun extends Pick<TraceBase, "problems" | "setAside"> {
  out: Uint8Array;
  err: string;
  succeeded: boolean;
}

export interface LogTrace {
  dumps: Dump[];
  /** There is one row for each dump. Dumps belong to no Outline, so the rows hold nothing. */
  nodes: Int32Array;
}

export interface Results {
  walk: WalkTrace;
  rewrite: RewriteTrace;
  passes: PassesTrace;
  log: LogTrace;
}

/** A Trace has these fields in every mode. */
export interface TraceBase {
  problems: Problem[];
  setAside: SetAside[];
  pieces: Piece[];
  /** The Outline is absent when the text does not parse. Nodes are named by their rows in it. */
  outline?: Outline;
  logs: LogEntry[];
}

/**
 * A Trace is everything that running a Scenario gave. As in a Scenario, `mode` names the field that
 * counts. That field is absent if the run never began, and after a failure it holds the part of the
 * run before it.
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

/** This is the IR on both sides of one rewrite step. */
export interface StepListings {
  before: Listing;
  after: Listing;
  /** Whether both hold only the function that the step works in. */
  isLocal?: boolean;
}
