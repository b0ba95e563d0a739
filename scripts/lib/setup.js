import { spawnSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import path from "node:path";
import { buildTools } from "../toolchain/tools.js";
import { announce, projectRoot, run } from "./process.js";

function arePackagesInstalled() {
  const installed = path.join(projectRoot, "node_modules/.package-lock.json");
  const wanted = path.join(projectRoot, "package-lock.json");
  // npm writes the two files within moments of each other, so a lock file that is much newer has
  // changed since.
  return existsSync(installed) && statSync(wanted).mtimeMs - statSync(installed).mtimeMs < 5000;
}

/**
 * Installs whatever is missing, and carries on under the pinned Node, which the development tools
 * need. Import anything that uses an npm package only after this.
 */
export async function setUp() {
  const tools = await buildTools();
  if (!process.env.MLIR_WALK_USER_NODE) {
    const env = { ...tools.env, MLIR_WALK_USER_NODE: process.execPath };
    const again = spawnSync(path.join(tools.prefix, "bin/node"), process.argv.slice(1), {
      stdio: "inherit",
      env,
    });
    process.exit(again.status ?? 1);
  }
  if (!arePackagesInstalled()) {
    announce("Installing the npm packages");
    run("npm", ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]);
  }
  return tools;
}

/**
 * Runs a command of one of the npm packages.
 * @param {string} name
 * @param {string[]} args
 */
export function runTool(name, ...args) {
  run(path.join(projectRoot, "node_modules/.bin", name), args);
}
