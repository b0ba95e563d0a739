import { restartEngine } from "./library.js";

export * from "./library.js";

await restartEngine();
