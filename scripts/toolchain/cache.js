import { createHash } from "node:crypto";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";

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
 * Does the work unless it has been finished before. Interrupted work leaves no stamp.
 * @param {string} stamp
 * @param {() => void | Promise<void>} work
 */
export async function once(stamp, work) {
  if (existsSync(stamp)) return;
  await work();
  mkdirSync(path.dirname(stamp), { recursive: true });
  writeFileSync(stamp, "");
}
