import { spawnSync } from "node:child_process";
import { accessSync, constants } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

/** This is the checkout's top folder. */
export const projectRoot = path.resolve(fileURLToPath(import.meta.url), "../../..");

/**
 * Ends the script with one line and no stack trace.
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(`error: ${message}`);
  process.exit(1);
}

/** @param {string} message */
export function announce(message) {
  console.error(`== ${message}`);
}

/**
 * Runs a program in the foreground, and ends the script if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions & { mayFail?: boolean }} [options]
 */
export function run(program, args, options = {}) {
  const result = spawnSync(program, args, { cwd: projectRoot, stdio: "inherit", ...options });
  if (result.status !== 0 && !options.mayFail) {
    const cause = result.error?.message ?? result.signal ?? `exit status ${String(result.status)}`;
    fail(`${path.basename(program)} failed (${cause})`);
  }
  return result;
}

/**
 * @param {string} program
 * @returns {string | undefined} where the program is on PATH
 */
export function findProgram(program) {
  return (process.env.PATH ?? "")
    .split(path.delimiter)
    .map((folder) => path.resolve(folder, program))
    .find((candidate) => {
      try {
        accessSync(candidate, constants.X_OK);
        return true;
      } catch {
        return false;
      }
    });
}
