import * as fs from "node:fs";
import { availableParallelism } from "node:os";
import path from "node:path";
import { cacheKey, cacheRoot, once } from "../toolchain/cache.js";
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
  if (!fs.existsSync(stamp) || fs.readFileSync(stamp, "utf8") !== defines.join("\n")) {
    run(program, [...command, "-GNinja", "-B", folder, "--log-level=WARNING", ...defines], { env });
    fs.writeFileSync(stamp, defines.join("\n"));
  }
  return folder;
}

/** @param {string} archive */
function cachedEngineFolder(archive) {
  const sources = ["CMakeLists.txt", ...fs.globSync("wasm/*/*", { cwd: projectRoot }).sort()];
  const key = cacheKey([
    archive,
    ...sources.map((file) => [file, fs.readFileSync(path.join(projectRoot, file), "utf8")]),
  ]);
  return path.join(cacheRoot, "engines", key);
}

/**
 * Builds `build/wasm/engine.{js,wasm,d.ts}`, and MLIR first if it is not cached. Finished engines
 * are cached too, so that another clone or an install from git compiles nothing.
 * @param {BuildTools} tools
 */
export async function buildWasmEngine(tools) {
  const mlir = await buildMlir(tools);
  const cached = cachedEngineFolder(mlir.archive);
  await once(`${cached}.done`, () => {
    announce("Building the engine (about 4 minutes from nothing)");
    const variables = { MLIR_INCLUDE_DIRS: mlir.includes, MLIR_LIBRARIES: mlir.archive };
    const output = configure(["emcmake", "cmake"], "emscripten", variables, tools.env);
    run("ninja", ["-C", output, "-j", String(availableParallelism())], { env: tools.env });
    for (const name of ["engine.js", "engine.wasm"])
      fs.cpSync(path.join(output, name), path.join(cached, name));
    // embind lets bytes stand for any string, in results too, where they never do.
    const types = fs.readFileSync(path.join(output, "engine.d.ts"), "utf8");
    fs.writeFileSync(
      path.join(cached, "engine.d.ts"),
      types.replace(/^type EmbindString = .*/m, "type EmbindString = string;"),
    );
  });
  fs.cpSync(cached, path.join(projectRoot, "build/wasm"), { recursive: true });
  generateIncludes(mlir.includes);
  return mlir;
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
  run("ninja", ["-C", output, "-j", String(availableParallelism()), ...targets], { env });
  return output;
}
