import { createHash } from "node:crypto";
import { closeSync, existsSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { announce, run } from "../lib/process.js";

/** The cache is outside the checkout, so that every clone shares one build of MLIR. */
export const cacheRoot = path.resolve(
  process.env.MLIR_WALK_CACHE ??
    path.join(process.env.XDG_CACHE_HOME ?? path.join(homedir(), ".cache"), "mlir-walk-explorer"),
);

/** @param {unknown} inputs everything that a cached result depends on */
export function cacheKey(inputs) {
  return createHash("sha256").update(JSON.stringify(inputs)).digest("hex").slice(0, 12);
}

/**
 * Does the work while no other build holds the same lock. The kernel releases the lock when this
 * process ends, however it ends, so a build that was killed leaves nothing to clean up.
 * @param {string} subject the file or folder that the work writes
 * @param {() => void | Promise<void>} work
 */
export async function locked(subject, work) {
  mkdirSync(path.join(cacheRoot, "locks"), { recursive: true });
  const file = openSync(path.join(cacheRoot, "locks", cacheKey(subject)), "w");
  /** @type {import("node:child_process").StdioOptions} */
  const stdio = ["ignore", "inherit", "inherit", file];
  try {
    if (run("flock", ["--nonblock", "3"], { stdio, mayFail: true }).status !== 0) {
      announce(`Waiting for another build, which is writing ${subject}`);
      run("flock", ["3"], { stdio });
    }
    await work();
  } finally {
    closeSync(file);
  }
}

/**
 * Does the work unless it has been finished before. Interrupted work leaves no stamp.
 * @param {string} stamp
 * @param {() => void | Promise<void>} work
 */
export async function once(stamp, work) {
  if (existsSync(stamp)) return;
  await locked(stamp, async () => {
    if (existsSync(stamp)) return;
    await work();
    mkdirSync(path.dirname(stamp), { recursive: true });
    writeFileSync(stamp, "");
  });
}
