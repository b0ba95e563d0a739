// This entry exports what needs no engine, and so can be used on the page's own thread. The rest is
// in engine.ts.

export { default as LINKED_DIALECTS } from "../../build/generated/linked-dialects.js";
export * from "./failure.js";
export { findConflict, hasScripts, modeOf, needsFullEngine } from "./modes/index.js";
export * from "./modes/rewrite/untried.js";
export * as dumps from "./modes/log/public.js";
export * as pipelines from "./modes/passes/public.js";
export * from "./link/index.js";
export { planReplay, type ReplayPlan } from "./replay-plan.js";
export * from "./rows.js";
export * from "./schema.js";
export * from "./trace.js";
export { isBytecode, decodeText } from "./files.js";
export * as untrusted from "./untrusted.js";
