import path from "node:path";
import { condaEnvironment } from "./conda.js";
import { nativeMlir } from "./native-mlir.js";

/**
 * Installs the build tools. Returns the prefixes of the compilers, of Binaryen and of native MLIR,
 * which name their pinned versions, and the variables under which the tools work.
 */
export async function buildTools() {
  const prefix = await condaEnvironment("build");
  const binaryen = await condaEnvironment("binaryen");
  const native = await nativeMlir();
  // conda-forge keeps FileCheck and its kin in `libexec`.
  const programs = [`${prefix}/bin`, `${native}/bin`, `${native}/libexec/llvm`];
  /** @type {NodeJS.ProcessEnv} */
  const env = {
    ...process.env,
    PATH: [...programs, process.env.PATH].join(path.delimiter),
    CONDA_PREFIX: prefix,
    EM_BINARYEN_ROOT: binaryen,
  };
  // People who work on LLVM often set this to a checkout, and Emscripten takes it for its compiler.
  delete env.LLVM;
  return { prefix, binaryen, native, env };
}

/** @typedef {Awaited<ReturnType<typeof buildTools>>} BuildTools */
