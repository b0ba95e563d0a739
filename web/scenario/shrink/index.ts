// What needs no engine. Making a cut does, and is in engine.ts.

export { candidatesFor, CUT_KINDS, type Cut, type Specimen } from "./cut.js";
export { differencesOf, failuresOf, type Finding } from "./findings.js";
export { withFewerPatterns } from "./patterns.js";
