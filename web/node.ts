// This is the package's entry under Node, where the passes are on the disk and need no download.

import { loadPasses } from "./library.js";

export * from "./library.js";

await loadPasses();
