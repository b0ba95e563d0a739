// What needs no engine, and so can be used on the page's own thread. The rest is in engine.ts.

export * from "./failure.js";
export { findConflict, modeOf } from "./modes/index.js";
export * from "./modes/rewrite/untried.js";
export * as dumps from "./modes/log/public.js";
export * as pipelines from "./modes/passes/public.js";
export * from "./link/index.js";
export * from "./rows.js";
export * from "./schema.js";
export * from "./trace.js";
export { isBytecode, decodeText } from "./files.js";
