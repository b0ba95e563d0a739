// What needs the engine, and so belongs in the worker.

export { bytecodeToText, type Input } from "./document.js";
export { Runner } from "./runner.js";
