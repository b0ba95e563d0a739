// The client's end. `browser.ts` and `node.ts` each make one for their platform.

export { Cancelled, defaultTimeoutSeconds, EngineClient, WorkerFailure } from "./client.js";
