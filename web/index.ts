import { loadEngine } from "./mlir/load.js";

export { MLIR_VERSION } from "./constants.js";
export * from "./mlir/api.js";
export { loadIncludes } from "./mlir/load.js";

/** Replaces the engine after an EngineError. Modules parsed before stay with the old one. */
export function restartEngine(): Promise<void> {
  return loadEngine();
}

await loadEngine();
