/** This is the version of MLIR that the engine is built from. */
export const MLIR_VERSION = "22.1.8";

/** This is the most text, in bytes, that the engine takes. */
export const MAX_TEXT_BYTES = 64 * 2 ** 20;
