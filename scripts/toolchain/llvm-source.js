import { createHash } from "node:crypto";
import * as fs from "node:fs";
import path from "node:path";
import { announce, fail, run } from "../lib/process.js";
import { aptDownload } from "./apt.js";
import { cacheRoot, once } from "./cache.js";

export const LLVM_VERSION = "22.1.8";
export const LLVM_MAJOR = Number.parseInt(LLVM_VERSION);

const DEBIAN_NAME = `llvm-toolchain-${LLVM_MAJOR}_${LLVM_VERSION}`;
const RELEASE_URL = `https://github.com/llvm/llvm-project/releases/download/llvmorg-${LLVM_VERSION}/llvm-project-${LLVM_VERSION}.src.tar.xz`;

/** This maps the SHA-256 of each known archive to the archive's top folder. */
const KNOWN_ARCHIVES = new Map([
  ["b49b9277aef97616320b2da259e1f8174c65b0ce2fbe2e8629644a97693402fe", DEBIAN_NAME],
  [
    "922f1817a0df7b1489272d18134ee0087a8b068828f87ac63b9861b1a9965888",
    `llvm-project-${LLVM_VERSION}.src`,
  ],
]);

/** @param {string} folder */
function downloadFromDebian(folder) {
  aptDownload(folder, ["source", "--download-only", `llvm-toolchain-${LLVM_MAJOR}`], "trixie");
  const archive = path.join(folder, `${DEBIAN_NAME}.orig.tar.xz`);
  return fs.existsSync(archive) ? archive : undefined;
}

/** @param {string} folder */
async function downloadRelease(folder) {
  const response = await fetch(RELEASE_URL).catch(() => undefined);
  if (!response?.ok) {
    fail(`cannot download ${RELEASE_URL}: fetch it yourself and name it in MLIR_WALK_LLVM_SOURCE.`);
  }
  const archive = path.join(folder, "llvm-project.tar.xz");
  fs.writeFileSync(archive, Buffer.from(await response.arrayBuffer()));
  return archive;
}

/**
 * Finds or fetches the source of LLVM and MLIR.
 * @param {import("./tools.js").BuildTools} tools
 * @returns {Promise<string>} the folder that holds `llvm` and `mlir`
 */
export async function llvmSource({ env }) {
  const given = process.env.MLIR_WALK_LLVM_SOURCE;
  if (given && !fs.existsSync(given)) fail(`MLIR_WALK_LLVM_SOURCE: ${given} does not exist.`);
  if (given && fs.statSync(given).isDirectory()) return path.resolve(given);

  const source = path.join(cacheRoot, `llvm-${LLVM_VERSION}`);
  await once(path.join(source, ".unpacked"), async () => {
    announce(`Fetching the source of LLVM ${LLVM_VERSION}`);
    const scratch = path.join(cacheRoot, "download");
    fs.mkdirSync(scratch, { recursive: true });
    const archive = path.resolve(
      given ?? downloadFromDebian(scratch) ?? (await downloadRelease(scratch)),
    );
    const checksum = createHash("sha256").update(fs.readFileSync(archive)).digest("hex");
    const top = KNOWN_ARCHIVES.get(checksum);
    if (!top) fail(`${archive} is not LLVM ${LLVM_VERSION}: its SHA-256 is ${checksum}.`);

    const parts = ["llvm", "mlir", "cmake", "third-party"].map((part) => `${top}/${part}`);
    run("cmake", ["-E", "tar", "xf", archive, ...parts], { cwd: scratch, env });
    fs.rmSync(source, { recursive: true, force: true });
    fs.renameSync(path.join(scratch, top), source);
    fs.rmSync(scratch, { recursive: true });
  });
  return source;
}
