// The library, and what running a Scenario needs besides. Loading the engine is in load.ts,
// apart, because the sandbox must not bundle it.

export * from "./api.js";
export type * as bindings from "./bindings.js";
export { createCallbacks, type RewriteCallbacks } from "./callbacks.js";
export { checkSize } from "./context.js";
export { crashOf, describeCrash, type Crash, type Mark } from "./crash.js";
export type { EngineName } from "./load.js";
export { printHelp, runTool, tracePipeline, type passBindings } from "./passes.js";
export * from "./traced.js";
export { findIr, withVersionHint } from "./module.js";
