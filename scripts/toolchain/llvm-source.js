import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import path from "node:path";
import { announce, fail, findProgram, run } from "../lib/process.js";
import { cacheRoot, once } from "./cache.js";

export const LLVM_VERSION = "21.1.8";

const DEBIAN_ARCHIVE = `llvm-toolchain-21_${LLVM_VERSION}.orig.tar.xz`;
const RELEASE_URL = `https://github.com/llvm/llvm-project/releases/download/llvmorg-${LLVM_VERSION}/llvm-project-${LLVM_VERSION}.src.tar.xz`;

/** This maps the SHA-256 of each known archive to the archive's top folder. */
const KNOWN_ARCHIVES = new Map([
  [
    "d983d6b6ffce1d413a1910a9fd00f794bb99a5ae4c4e7d23d18a99254640f4eb",
    `llvm-toolchain-21_${LLVM_VERSION}`,
  ],
  [
    "4633a23617fa31a3ea51242586ea7fb1da7140e426bd62fc164261fe036aa142",
    `llvm-project-${LLVM_VERSION}.src`,
  ],
]);

/**
 * Asks apt for Debian's source package, using private folders so that no root is needed.
 * @param {string} folder
 */
function downloadFromDebian(folder) {
  const keyring = "/usr/share/keyrings/debian-archive-keyring.gpg";
  if (!findProgram("apt-get") || !fs.existsSync(keyring)) return undefined;
  const sites = spawnSync("apt-get", ["indextargets", "--no-release-info", "--format", "$(SITE)"], {
    encoding: "utf8",
  });
  const site = sites.stdout.split("\n").find((line) => /\/debian\/?$/.test(line));
  if (!site) return undefined;

  for (const name of ["parts", "lists/partial", "cache/archives/partial"]) {
    fs.mkdirSync(path.join(folder, name), { recursive: true });
  }
  fs.writeFileSync(
    path.join(folder, "parts/llvm.list"),
    `deb-src [signed-by=${keyring}] ${site} trixie-backports main\n`,
  );
  const settings = [
    "Dir::Etc::SourceList=/dev/null",
    `Dir::Etc::SourceParts=${folder}/parts`,
    `Dir::State::Lists=${folder}/lists`,
    `Dir::Cache=${folder}/cache`,
  ].flatMap((setting) => ["-o", setting]);
  for (const command of [["update"], ["source", "--download-only", "llvm-toolchain-21"]]) {
    spawnSync("apt-get", [...settings, ...command], { cwd: folder, stdio: "inherit" });
  }
  const archive = path.join(folder, DEBIAN_ARCHIVE);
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
 * @param {import("./conda.js").BuildTools} tools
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
