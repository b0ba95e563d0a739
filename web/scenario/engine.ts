// This entry exports what needs the engine, and so belongs in the worker.

export { prepareDialects } from "./dialects.js";
export { listLibrary } from "./sandbox/names.js";
export { bytecodeToText, type Input } from "./document.js";
export { openLog } from "./modes/log/run.js";
export { listPasses, runUntraced } from "./modes/passes/run.js";
export { Runner } from "./runner.js";
export { Watch } from "./watch.js";
export type { ProgramFormat } from "./export/engine.js";

// These two modules are loaded on demand, because the first walk needs neither.
export const loadExports = () => import("./export/engine.js");
export const loadShrinking = () => import("./shrink/engine.js");
