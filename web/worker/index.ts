// The client's end. `browser.ts` and `node.ts` each make one for their platform.

export { Cancelled, defaultTimeoutSeconds, EngineClient, WorkerFailure } from "./client.js";
export { shrink, type ShrinkOptions, type Shrunk } from "./shrink.js";
export {
  EXPORT_FORMATS,
  type Exported,
  type ExportFormat,
  type Snippets,
} from "../scenario/export/index.js";
