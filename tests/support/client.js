// Bundled to build/tools/client.js, for what drives the worker from plain Node.

export * from "../../web/scenario/index.js";
export { createNodeClient } from "../../web/worker/node.js";
export { Cancelled } from "../../web/worker/index.js";
