// The package's exports. Its two entries differ in the engine that they start with.

import { loadEngine, type EngineName } from "./mlir/load.js";

export { MLIR_VERSION } from "./constants.js";
export * from "./mlir/api.js";
export { loadIncludes } from "./mlir/load.js";
export { PassManager } from "./mlir/pass-manager.js";

let name: EngineName = "engine";
let passes: Promise<void> | undefined;

/** Replaces the engine after an EngineError. Modules parsed before stay with the old one. */
export function restartEngine(): Promise<void> {
  return loadEngine({ name });
}

/** Starts the engine that has the passes, unless it runs. Modules parsed before stay with the other. */
export function loadPasses(): Promise<void> {
  return (passes ??= loadEngine({ name: "passes" }).then(
    () => void (name = "passes"),
    (error: unknown) => {
      passes = undefined;
      throw error;
    },
  ));
}
