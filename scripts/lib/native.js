// These programs are built against native MLIR, for the tests and the benchmark.

import { cpSync } from "node:fs";
import { availableParallelism } from "node:os";
import path from "node:path";
import { cacheRoot, once } from "../toolchain/cache.js";
import { llvmSource } from "../toolchain/llvm-source.js";
import { buildKey, configure } from "./cmake.js";
import { announce, projectRoot, run } from "./process.js";

/** @typedef {import("../toolchain/tools.js").BuildTools} BuildTools */

/** The programs of tests/judge share nothing with the engine. */
const JUDGE_SOURCES = ["tests/judge/*.*"];

const PROGRAMS = {
  "engine-tests": {
    folder: "tests/engine",
    sources: [...JUDGE_SOURCES, "tests/engine/*.*", "wasm/**/*.*"],
  },
  judge: { folder: "tests/judge", sources: JUDGE_SOURCES },
  "plain-opt": { folder: "tests/judge", sources: JUDGE_SOURCES },
  "native-bench": { folder: "tests/judge", sources: [...JUDGE_SOURCES, "tests/bench/Native.cpp"] },
};

/**
 * @param {BuildTools} tools
 * @returns {Promise<string>} the folder of the native build
 */
export async function configureNative(tools) {
  const { prefix, native, env } = tools;
  const variables = {
    CMAKE_CXX_COMPILER: `${prefix}/bin/clang++`,
    CMAKE_PREFIX_PATH: prefix,
    MLIR_INCLUDE_DIRS: `${native}/include`,
    MLIR_LIBRARY_DIR: `${native}/lib`,
    MLIR_SOURCE_DIR: `${await llvmSource(tools)}/mlir`,
  };
  const folder = configure(["cmake"], "native", variables, env);
  // This brings the headers that CMake generates up to date.
  run("ninja", ["-C", folder, "--quiet", "build.ninja"], { env });
  return folder;
}

/**
 * Builds `build/programs/<name>`, or takes it from the cache if any clone has built it from the same
 * sources.
 * @param {BuildTools} tools
 * @param {keyof typeof PROGRAMS} name
 * @returns {Promise<string>} the program's path
 */
export async function buildNative(tools, name) {
  const { folder, sources } = PROGRAMS[name];
  const cached = path.join(
    cacheRoot,
    "native",
    `${name}-${buildKey([tools.prefix, tools.native], sources)}`,
  );
  await once(`${cached}.done`, async () => {
    announce(`Building the native program ${name}`);
    const build = await configureNative(tools);
    run("ninja", ["-C", build, "-j", String(availableParallelism()), name], { env: tools.env });
    cpSync(path.join(build, folder, name), cached);
  });
  const program = path.join(projectRoot, "build/programs", name);
  cpSync(cached, program);
  return program;
}
