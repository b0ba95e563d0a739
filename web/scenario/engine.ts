// What needs the engine, and so belongs in the worker.

export { bytecodeToText, type Input } from "./document.js";
export { Runner } from "./runner.js";
export { exportProgram, exportSnippets, type ProgramFormat } from "./export/engine.js";
export { applyCut } from "./shrink/engine.js";
