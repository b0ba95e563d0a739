import * as fs from "node:fs";
import { availableParallelism } from "node:os";
import path from "node:path";
import { announce, fail, run } from "../lib/process.js";
import { cacheKey, cacheRoot, locked, once } from "./cache.js";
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
    // A check of a feature would spend most of its time in Emscripten's link.
    "CMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY",
    "LLVM_ENABLE_ASSERTIONS=ON",
    // These checks change the layout of types, so with them no source could be compiled without
    // assertions.
    "LLVM_ABI_BREAKING_CHECKS=FORCE_OFF",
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

/** LLVM's build takes these files from this folder. */
const TUNING_FILES = ["tune-libraries.cmake", "without-debug-output.h", "as-on-native-hosts.h"];

/**
 * Configures LLVM's build. Its folder is keyed on the settings alone, so after a change of the
 * tuning Ninja compiles only the libraries whose flags have changed.
 * @param {import("./tools.js").BuildTools} tools
 */
export async function configureMlir(tools) {
  const { env, native } = tools;
  const source = await llvmSource(tools);
  const settings = configureSettings(native);
  const folder = path.join(cacheRoot, `mlir-${cacheKey([tools.prefix, source, settings])}`);

  // The build gets copies, so that it does not refer to this checkout. Comments are left out,
  // because a new wording should not compile anything again.
  fs.mkdirSync(folder, { recursive: true });
  const tuning = TUNING_FILES.map((name) => {
    const original = fs.readFileSync(path.join(import.meta.dirname, name), "utf8");
    const text = original.replace(/^ *(# |\/\/ ).*\n/gm, "");
    const copy = path.join(folder, name);
    if (!fs.existsSync(copy) || fs.readFileSync(copy, "utf8") !== text)
      fs.writeFileSync(copy, text);
    return text;
  });

  await once(path.join(folder, ".configured"), () => {
    announce(`Configuring MLIR ${LLVM_VERSION} for WebAssembly (about a minute, once)`);
    const include = `CMAKE_PROJECT_LLVM_INCLUDE=${folder}/tune-libraries.cmake`;
    const defines = [...settings, include].map((setting) => `-D${setting}`);
    run("emcmake", ["cmake", "-GNinja", "-S", `${source}/llvm`, "-B", folder, ...defines], { env });
  });

  const tops = [`${source}/llvm`, `${source}/mlir`, folder, `${folder}/tools/mlir`];
  return { source, folder, tuning, includes: tops.map((top) => `${top}/include`) };
}

/**
 * @param {string[]} targets all that Ninja knows
 * @param {string[]} libraries as in libraries.js
 */
function objectFiles(targets, libraries) {
  const objects = targets.filter((target) => target.endsWith(".o"));
  const listed = libraries.flatMap((entry) => {
    const [library = "", source = "[^/]+"] = entry.split("/");
    const pattern = new RegExp(`/(obj\\.)?${library}\\.dir/(.+/)?${source}\\.\\w+\\.o$`);
    const own = objects.filter((file) => pattern.test(file));
    if (own.length === 0) fail(`LLVM ${LLVM_VERSION} has no library or source named ${entry}.`);
    return own;
  });
  return [...new Set(listed)];
}

/**
 * Returns where `buildMlir` puts these libraries, whether or not it has done so yet.
 * @param {Awaited<ReturnType<typeof configureMlir>>} mlir
 * @param {string[]} libraries as in libraries.js
 */
export function archiveOf({ folder, tuning }, libraries) {
  return path.join(folder, `libMLIR-${cacheKey([libraries, tuning])}.a`);
}

/**
 * Compiles libraries of LLVM and MLIR to WebAssembly, or finds them in the cache. Adding a library
 * to the list compiles only that library.
 * @param {import("./tools.js").BuildTools} tools
 * @param {string[]} libraries as in libraries.js
 */
export async function buildMlir(tools, libraries) {
  const mlir = await configureMlir(tools);
  const archive = archiveOf(mlir, libraries);
  const compile = () => {
    announce("Compiling MLIR (many minutes on two cores, once; it resumes if interrupted)");
    const options = { cwd: mlir.folder, env: tools.env };
    const listing = run("ninja", ["-t", "targets", "all"], {
      ...options,
      stdio: "pipe",
      maxBuffer: Infinity,
    });
    const targets = listing.stdout.toString().match(/^\S+(?=:)/gm) ?? [];
    const objects = objectFiles(targets, libraries);
    // A source may include generated headers of libraries that it does not declare.
    const generators = targets.filter((target) => /^MLIR\w*IncGen$/.test(target));
    const jobs = ["-j", String(availableParallelism())];
    run("ninja", [...jobs, "intrinsics_gen", "mlir-headers", ...generators], options);
    run("ninja", [...jobs, ...objects], options);
    fs.rmSync(archive, { force: true });
    run("emar", ["qcs", archive, ...objects], options);
  };
  // Every archive is compiled in the same folder, where only one Ninja may work at a time.
  await once(`${archive}.done`, () => locked(mlir.folder, compile));
}
