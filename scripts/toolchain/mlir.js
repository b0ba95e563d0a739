import * as fs from "node:fs";
import { availableParallelism } from "node:os";
import path from "node:path";
import { announce, fail, run } from "../lib/process.js";
import { cacheKey, cacheRoot, once } from "./cache.js";
import { LIBRARIES } from "./libraries.js";
import { LLVM_VERSION, llvmSource } from "./llvm-source.js";

/** @param {string} prefix where the native table generators are */
function configureSettings(prefix) {
  const off = [
    ..."THREADS ZLIB ZSTD LIBXML2 LIBEDIT BACKTRACES CRASH_OVERRIDES PIC"
      .split(" ")
      .map((feature) => `LLVM_ENABLE_${feature}`),
    ..."TESTS EXAMPLES BENCHMARKS DOCS UTILS".split(" ").map((part) => `LLVM_INCLUDE_${part}`),
    "LLVM_BUILD_TOOLS",
    "MLIR_INCLUDE_TESTS",
  ];
  return [
    "CMAKE_BUILD_TYPE=MinSizeRel",
    "CMAKE_C_FLAGS=-Wno-version-check",
    "CMAKE_CXX_FLAGS=-Wno-version-check",
    "LLVM_ENABLE_PROJECTS=mlir",
    "LLVM_ENABLE_WARNINGS=OFF",
    "LLVM_TARGETS_TO_BUILD=",
    "LLVM_HOST_TRIPLE=wasm32-unknown-emscripten",
    "LLVM_DEFAULT_TARGET_TRIPLE=wasm32-unknown-emscripten",
    `LLVM_NATIVE_TOOL_DIR=${prefix}/bin`,
    `LLVM_TABLEGEN=${prefix}/bin/llvm-tblgen`,
    `MLIR_TABLEGEN=${prefix}/bin/mlir-tblgen`,
    `MLIR_PDLL_TABLEGEN=${prefix}/bin/mlir-pdll`,
    `MLIR_LINALG_ODS_YAML_GEN=${prefix}/bin/mlir-linalg-ods-yaml-gen`,
    ...off.map((name) => `${name}=OFF`),
  ];
}

/**
 * @param {string} folder a configured build of LLVM
 * @param {NodeJS.ProcessEnv} env
 */
function objectFiles(folder, env) {
  const listing = run("ninja", ["-t", "targets", "all"], {
    cwd: folder,
    env,
    stdio: "pipe",
    maxBuffer: Infinity,
  });
  const objects = listing.stdout.toString().match(/^\S+\.o(?=:)/gm) ?? [];
  return LIBRARIES.flatMap((entry) => {
    const [library = "", source = ""] = entry.split("/");
    const folders = [`/${library}.dir/${source}`, `/obj.${library}.dir/${source}`];
    const own = objects.filter((file) => folders.some((name) => file.includes(name)));
    if (own.length === 0) fail(`LLVM ${LLVM_VERSION} has no library named ${library}.`);
    return own;
  });
}

/**
 * Compiles MLIR to WebAssembly, or finds it in the cache. The folder is keyed on the pins and
 * flags and the archive on the libraries, so adding a library compiles only that library.
 * @param {import("./conda.js").BuildTools} tools
 */
export async function buildMlir(tools) {
  const { env, prefix } = tools;
  const source = await llvmSource(tools);
  const settings = configureSettings(prefix);
  const tuning = fs.readFileSync(path.join(import.meta.dirname, "tune-libraries.cmake"), "utf8");
  const key = cacheKey([source, settings, tuning.replace(/^#.*\n/gm, "")]);
  const folder = path.join(cacheRoot, `mlir-${key}`);

  await once(path.join(folder, ".configured"), () => {
    announce(`Configuring MLIR ${LLVM_VERSION} for WebAssembly (about 3 minutes, once)`);
    // A copy, so that the build does not refer to this checkout.
    const include = path.join(folder, "tune-libraries.cmake");
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(include, tuning);
    const defines = [...settings, `CMAKE_PROJECT_LLVM_INCLUDE=${include}`].map((s) => `-D${s}`);
    run("emcmake", ["cmake", "-GNinja", "-S", `${source}/llvm`, "-B", folder, ...defines], { env });
  });

  const archive = path.join(folder, `libMLIR-${cacheKey(LIBRARIES)}.a`);
  await once(`${archive}.done`, () => {
    announce("Compiling MLIR (half an hour or more on two cores, once; it resumes if interrupted)");
    const options = { cwd: folder, env };
    const objects = objectFiles(folder, env);
    run("ninja", ["intrinsics_gen", "mlir-headers"], options);
    run("ninja", ["-j", String(availableParallelism()), ...objects], options);
    fs.rmSync(archive, { force: true });
    run("emar", ["qcs", archive, ...objects], options);
  });
  const tops = [`${source}/llvm`, `${source}/mlir`, folder, `${folder}/tools/mlir`];
  return { source, archive, includes: tops.map((top) => `${top}/include`) };
}
