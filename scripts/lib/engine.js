import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { buildMlir } from "../toolchain/mlir.js";
import { llvmSource } from "../toolchain/llvm-source.js";
import { generateIncludes } from "./generate.js";
import { announce, projectRoot, run } from "./process.js";

/** @typedef {import("../toolchain/conda.js").BuildTools} BuildTools */

/**
 * @param {string[]} cmake the command that configures
 * @param {string} name the folder under `build`
 * @param {Record<string, string | string[]>} variables
 * @param {NodeJS.ProcessEnv} env
 */
function configure([program = "", ...command], name, variables, env) {
  const folder = path.join(projectRoot, "build", name);
  const defines = Object.entries(variables).map(
    ([key, value]) => `-D${key}=${[value].flat().join(";")}`,
  );
  const stamp = path.join(folder, "settings.txt");
  if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== defines.join("\n")) {
    run(program, [...command, "-GNinja", "-B", folder, "--log-level=WARNING", ...defines], { env });
    writeFileSync(stamp, defines.join("\n"));
  }
  return folder;
}

/**
 * Builds `build/wasm/engine.{js,wasm,d.ts}`, and MLIR first if it is not cached.
 * @param {BuildTools} tools
 */
export async function buildWasmEngine(tools) {
  const { source, folder, archive } = await buildMlir(tools);
  announce("Building the engine");
  const includes = [`${source}/llvm`, `${source}/mlir`, folder, `${folder}/tools/mlir`].map(
    (top) => `${top}/include`,
  );
  generateIncludes(includes);
  const variables = { MLIR_INCLUDE_DIRS: includes, MLIR_LIBRARIES: archive };
  const output = configure(["emcmake", "cmake"], "wasm", variables, tools.env);
  run("ninja", ["-C", output], { env: tools.env });

  // embind lets bytes stand for any string, in results too, where they never do.
  const types = path.join(output, "engine.d.ts");
  writeFileSync(
    types,
    readFileSync(types, "utf8").replace(/^type EmbindString = .*/m, "type EmbindString = string;"),
  );
}

/**
 * Builds the engine against conda-forge's native MLIR, with its tests and the judge.
 * @param {BuildTools} tools
 * @param {string[]} [targets] all, if there are none
 * @returns {Promise<string>} the build folder
 */
export async function buildNative(tools, targets = []) {
  const { prefix, env } = tools;
  announce("Building the native programs");
  const variables = {
    CMAKE_CXX_COMPILER: `${prefix}/bin/clang++`,
    CMAKE_PREFIX_PATH: prefix,
    MLIR_INCLUDE_DIRS: `${prefix}/include`,
    MLIR_LIBRARY_DIR: `${prefix}/lib`,
    MLIR_SOURCE_DIR: `${await llvmSource(tools)}/mlir`,
  };
  const output = configure(["cmake"], "native", variables, env);
  run("ninja", ["-C", output, ...targets], { env });
  return output;
}
