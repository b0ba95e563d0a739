// This entry exports the client's end of the worker. `browser.ts` and `node.ts` each make a client
// for their platform.

export { defaultTimeoutSeconds, EngineClient } from "./client.js";
export { WorkerFailure } from "./supervisor.js";
export { Cancelled } from "../scenario/index.js";
export { shrink, type Goal, type ShrinkOptions, type Shrunk } from "../scenario/shrink/index.js";
export {
  EXPORT_FORMATS,
  type Exported,
  type ExportFormat,
  type Snippets,
} from "../scenario/export/index.js";
