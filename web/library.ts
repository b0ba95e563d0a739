// These are the package's exports. Its two entries share them, and differ in the engine that they
// start with.

import type { Problem } from "./mlir/api.js";
import { throwErrors } from "./mlir/errors.js";
import { loadEngine, setDialects, type DialectSource, type EngineName } from "./mlir/load.js";

export { MLIR_VERSION } from "./constants.js";
export * from "./mlir/api.js";
export { loadIncludes, type DialectSource } from "./mlir/load.js";
export { PassManager } from "./mlir/pass-manager.js";

let name: EngineName = "engine";
let passes: Promise<void> | undefined;

/** Replaces the engine after an EngineError. Modules parsed before stay with the old one. */
export function restartEngine(): Promise<void> {
  return loadEngine({ name });
}

/**
 * Starts the engine that has the passes, unless it is running already. Modules that were parsed
 * before stay with the old engine.
 */
export function loadPasses(): Promise<void> {
  return (passes ??= loadEngine({ name: "passes" }).then(
    () => void (name = "passes"),
    (error: unknown) => {
      passes = undefined;
      throw error;
    },
  ));
}

/**
 * Gives these dialects, and no others that were added before, to the modules that are parsed from
 * now on. It returns notes on what is not in effect. A linked dialect starts the engine with passes.
 */
export async function useDialects(dialects: DialectSource[]): Promise<Problem[]> {
  if (dialects.some(({ source }) => source === undefined)) await loadPasses();
  const problems = await setDialects(dialects);
  throwErrors(problems);
  return problems;
}
