import { execFile } from "node:child_process";
import { globSync } from "node:fs";
import { availableParallelism } from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { condaEnvironment } from "../toolchain/conda.js";
import { configureMlir } from "../toolchain/mlir.js";
import { announce, fail, projectRoot, run } from "./process.js";
import { runTool } from "./setup.js";

/** @param {string} pattern */
const find = (pattern) => globSync(pattern, { cwd: projectRoot });

/**
 * @param {string} program
 * @param {import("../toolchain/conda.js").BuildTools} tools
 */
async function runClangTidy(program, tools) {
  const { prefix } = tools;
  const [emscripten = ""] = globSync(path.join(prefix, "lib/emscripten-*"));
  const sysroot = `${emscripten}/cache/sysroot`;
  // The bindings are checked as WebAssembly, and the rest as the native program that tests run.
  const wasm = [
    ...[
      "--target=wasm32-unknown-emscripten",
      `--sysroot=${sysroot}`,
      `-isystem${sysroot}/include/compat`,
    ],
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
    "-Iwasm",
    "-isystembuild/native/generated",
    "-Itests/judge",
    `-resource-dir=${prefix}/lib/clang/21`,
  ];

  const files = find("{wasm,tests}/**/*.cpp");
  let failures = 0;
  const work = async () => {
    for (let file = files.pop(); file; file = files.pop()) {
      const flags = file.startsWith("wasm/bindings") ? wasm : native;
      await promisify(execFile)(program, ["--quiet", file, "--", ...common, ...flags], {
        cwd: projectRoot,
      }).catch((error) => {
        console.error(error.stdout || error.message);
        failures++;
      });
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (failures > 0) fail(`clang-tidy objects to ${failures} file(s)`);
}

/**
 * Needs the engine's generated types, so it comes after the build.
 * @param {import("../toolchain/conda.js").BuildTools} tools
 */
export async function lint(tools) {
  const programs = path.join(await condaEnvironment("lint"), "bin");
  announce("Checking formats and types");
  run(`${programs}/clang-format`, ["--dry-run", "--Werror", ...find("{wasm,tests}/**/*.{h,cpp}")]);
  runTool("prettier", "--check", "--log-level", "warn", ".");
  runTool("tsc");
  announce("Running ESLint and clang-tidy");
  runTool("eslint", "--max-warnings", "0");
  await runClangTidy(`${programs}/clang-tidy`, tools);
}
