// This file says what each mode does with the engine.

import type { bindings, TracedModule } from "../../mlir/index.js";
import type { Document } from "../document.js";
import type { Sandbox } from "../sandbox/sandbox.js";
import type { ModeName, Scenario } from "../schema.js";
import type { LogEntry, Problem, Results } from "../trace.js";
import type { Watch } from "../watch.js";
import { replayPasses, runPasses } from "./passes/run.js";
import { replayRewrite, runRewrite } from "./rewrite/run.js";
import { runWalk } from "./walk/run.js";

/** A Job holds a text that parses, the settings to run on it, and the Watch of the call. */
export interface Job<Mode extends ModeName> {
  document: Document;
  settings: Scenario[Mode];
  watch: Watch;
  /** Makes a sandbox whose scripts work on `module`. */
  createSandbox: (module: TracedModule, logs: LogEntry[]) => Promise<Sandbox>;
}

export interface Ran<Mode extends ModeName> {
  /** The result is absent when the run never began. */
  result?: Results[Mode];
  problems: Problem[];
  logs: LogEntry[];
  /**
   * This is added to the problem of a failure, once the run has stopped just before that failure.
   */
  halt?: Partial<Problem>;
}

interface EngineEntry<Mode extends ModeName> {
  run: (job: Job<Mode>) => Promise<Ran<Mode>>;
  /** Runs again, to print the IR around some steps. */
  replay?: (
    job: Job<Mode>,
    request: bindings.ReplayRequest,
  ) => Promise<bindings.Snapshots | undefined>;
}

/** A log is read as text, and so has no entry. */
type ParsingMode = Exclude<ModeName, "log">;

const ENGINE_MODES: { [Mode in ParsingMode]: EngineEntry<Mode> } = {
  walk: { run: runWalk },
  rewrite: { run: runRewrite, replay: replayRewrite },
  passes: { run: runPasses, replay: replayPasses },
};

export function engineModeOf<Mode extends ParsingMode>(name: Mode): EngineEntry<Mode> {
  return ENGINE_MODES[name];
}
