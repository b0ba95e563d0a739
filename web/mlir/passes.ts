// This file wraps the functions that only the engine with passes has.

import type { MainModule, PipelineRequest, ToolRequest } from "../../build/wasm/passes.js";
import { currentEngine, enter, type Engine } from "./bindings.js";

export type * as passBindings from "../../build/wasm/passes.js";

export function hasPasses(engine: Engine): boolean {
  return "runTool" in engine;
}

/** Calls into an engine that has to have the passes. */
export function withPasses<T>(action: (engine: MainModule) => T, engine = currentEngine()): T {
  if (!hasPasses(engine))
    throw new TypeError("Passes need a module that was parsed after `await loadPasses()`.");
  return enter(engine, () => action(engine as MainModule));
}

/** Returns what `mlir-opt --help` prints. */
export function printHelp(): string {
  return withPasses((engine) => engine.printHelp());
}

export function runTool(source: string | Uint8Array, request: ToolRequest) {
  const run = withPasses((engine) => engine.runTool(source, request));
  // The cast is safe: the bindings have one type for bytes, which may be given as a string but
  // never come back as one.
  return { ...run, out: run.out as Uint8Array };
}

export function tracePipeline(text: string, request: PipelineRequest) {
  return withPasses((engine) => engine.tracePipeline(text, request));
}
