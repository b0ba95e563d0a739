// Native MLIR generates the tables of the WebAssembly build, and is the judge in tests.

import * as fs from "node:fs";
import path from "node:path";
import { announce, run } from "../lib/process.js";
import { aptDownload } from "./apt.js";
import { cacheRoot, once } from "./cache.js";
import { condaEnvironment } from "./conda.js";
import { LLVM_MAJOR, LLVM_VERSION } from "./llvm-source.js";

const PACKAGES = [
  ...`mlir-N-tools libmlir-N libmlir-N-dev libllvmN llvm-N llvm-N-tools llvm-N-dev llvm-N-runtime
    llvm-N-linker-tools`
    .split(/\s+/)
    .map((name) => `${name.replace("N", String(LLVM_MAJOR))}=1:${LLVM_VERSION}-*`),
  // A machine may lack these libraries, which LLVM's programs load.
  "libz3-4",
  "libedit2",
];

/**
 * Unpacks Debian's packages, if this machine's release has the pinned version.
 * @param {string} root
 * @param {string} prefix where the packages put LLVM under that root
 */
function unpackFromDebian(root, prefix) {
  const scratch = `${root}-download`;
  for (const folder of [root, scratch]) fs.rmSync(folder, { recursive: true, force: true });
  if (aptDownload(scratch, ["download", ...PACKAGES])) {
    for (const file of fs.readdirSync(scratch).filter((name) => name.endsWith(".deb")))
      run("dpkg", ["--extract", path.join(scratch, file), root]);
    // The programs look for libraries in their own prefix, and not in the folder of the system's.
    const system = fs.readdirSync(`${root}/usr/lib`).find((name) => name.includes("-linux-"));
    for (const name of fs.readdirSync(`${root}/usr/lib/${system}`))
      if (!fs.existsSync(`${prefix}/lib/${name}`))
        fs.symlinkSync(`../../${system}/${name}`, `${prefix}/lib/${name}`);
  }
  fs.rmSync(scratch, { recursive: true, force: true });
}

/**
 * Installs native MLIR unless it is there already. Debian has the engine's exact version, and other
 * systems take the nearest that conda-forge has.
 * @returns {Promise<string>} its prefix
 */
export async function nativeMlir() {
  const root = path.join(cacheRoot, `native-mlir-${LLVM_VERSION}`);
  const prefix = `${root}/usr/lib/llvm-${LLVM_MAJOR}`;
  await once(`${root}.done`, async () => {
    announce(`Fetching native MLIR ${LLVM_VERSION}`);
    unpackFromDebian(root, prefix);
    if (!fs.existsSync(prefix)) await condaEnvironment("mlir");
  });
  return fs.existsSync(prefix) ? prefix : condaEnvironment("mlir");
}
