// What needs no engine. Making a cut does, and is in engine.ts.

export type { Cut, Specimen } from "./cut.js";
export { failuresOf } from "./findings.js";
export type { Goal } from "./goals.js";
export { shrink, type ShrinkOptions, type Shrunk } from "./search.js";
