import { execFile } from "node:child_process";
import { globSync } from "node:fs";
import { availableParallelism } from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { cacheKey, cacheRoot, once } from "../toolchain/cache.js";
import { configureMlir } from "../toolchain/mlir.js";
import { configureNative } from "./engine.js";
import { fail, projectRoot } from "./process.js";
import { findFiles, INCLUDE_FOLDERS, includesOf, reachableFrom, readSource } from "./sources.js";

/**
 * The bindings and the passes are checked as WebAssembly, and the rest as the native program that
 * tests run.
 * @param {import("../toolchain/conda.js").BuildTools} tools
 * @returns {Promise<(file: string) => string[]>}
 */
async function compilerFlags(tools) {
  const { prefix } = tools;
  const [emscripten = ""] = globSync(path.join(prefix, "lib/emscripten-*"));
  const sysroot = `${emscripten}/cache/sysroot`;
  const wasm = [
    "--target=wasm32-unknown-emscripten",
    "-UNDEBUG",
    `--sysroot=${sysroot}`,
    `-isystem${sysroot}/include/compat`,
    ...(await configureMlir(tools)).includes.map((folder) => `-isystem${folder}`),
  ];
  const native = [
    `-isystem${prefix}/include`,
    `--gcc-toolchain=${prefix}`,
    ...globSync(`${prefix}/*/sysroot`).map((root) => `--sysroot=${root}`),
  ];
  const common = [
    "-std=c++20",
    "-DNDEBUG",
    ...INCLUDE_FOLDERS.map((folder) => `-I${folder}`),
    `-isystem${path.relative(projectRoot, await configureNative(tools))}/generated`,
    `-resource-dir=${prefix}/lib/clang/21`,
  ];
  return (file) => [...common, ...(/^wasm\/(bindings|passes)\//.test(file) ? wasm : native)];
}

/**
 * Checks every C++ source that has not passed before as it is now. A pass is remembered in the
 * cache. The paths of the program and of MLIR's headers stand for their pinned versions.
 * @param {string} program
 * @param {import("../toolchain/conda.js").BuildTools} tools
 */
export async function runClangTidy(program, tools) {
  const flagsOf = await compilerFlags(tools);
  /** @param {string} file */
  const check = (file) => {
    const args = ["--quiet", file, "--", ...flagsOf(file)];
    const inputs = [".clang-tidy", ...reachableFrom([file], includesOf)].map(readSource);
    if (inputs.some((text) => text.includes('#include "Dialects.h"')))
      inputs.push(readSource("build/native/generated/Dialects.h"));
    return once(path.join(cacheRoot, "clang-tidy", cacheKey([program, args, inputs])), async () => {
      await promisify(execFile)(program, args, { cwd: projectRoot });
    });
  };

  // A source that includes all of MLIR's passes takes many minutes and gigabytes, so it holds nothing but
  // the calls that register them. A linked dialect has headers that only its own build generates.
  const files = findFiles("{wasm,tests}/**/*.cpp").filter(
    (file) =>
      !file.startsWith("wasm/linked/") &&
      !readSource(file).includes('#include "mlir/InitAllPasses.h"'),
  );
  let failures = 0;
  const work = async () => {
    for (let file = files.pop(); file; file = files.pop()) {
      await check(file).catch((error) => {
        console.error(error.stdout || error.message);
        failures++;
      });
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (failures > 0) fail(`clang-tidy objects to ${failures} file(s)`);
}
