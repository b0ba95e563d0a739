// The library, and what the layers above need of its inside. Loading the engine is in load.ts,
// apart, because the sandbox must not bundle it.

export * from "./api.js";
export type * as bindings from "./bindings.js";
export { attachEngine, enter, NO_ID, wholeEngine } from "./bindings.js";
export { createCallbacks, type RewriteCallbacks } from "./callbacks.js";
export { checkSize, Context } from "./context.js";
export { createProblem, describeValue } from "./errors.js";
export { wrapNode } from "./handle.js";
export { parseProblems } from "./module.js";
