// The early site has only the core, and is served while the full engine is being compiled.

import { spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { constants, setPriority } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { bundleServer, distFolder } from "./bundle.js";
import { announce, projectRoot } from "./process.js";
import { runTool } from "./setup.js";

/** @typedef {import("../../web/ui/state/building.js").BuildProgress} BuildProgress */

/**
 * Writes the file that the page asks for every few seconds. It is renamed into place, so that the
 * page never gets half of it.
 * @param {string} site
 * @param {BuildProgress} progress
 */
function report(site, progress) {
  const file = path.join(site, "build-progress.json");
  fs.writeFileSync(`${file}.new`, JSON.stringify(progress));
  fs.renameSync(`${file}.new`, file);
}

/**
 * Builds the early site, and a command that serves it. Only the core has to exist.
 * @param {string} folder
 */
export async function buildEarlySite(folder) {
  announce("Building the site with the core");
  const site = path.resolve(projectRoot, folder, "site");
  await bundleServer(path.dirname(site));
  runTool("vite", "build", "--logLevel", "warn", "--mode", "early", "--outDir", site);
  report(site, { state: "building", stage: "Starting", done: 0, total: 0 });
}

/**
 * Passes a build's output on to the terminal, and reports the stages and Ninja's counts in it.
 * @param {import("node:child_process").ChildProcessWithoutNullStreams} build
 * @param {string} site
 */
function followOutput(build, site) {
  let stage = "Starting";
  for (const input of [build.stdout, build.stderr])
    createInterface({ input }).on("line", (line) => {
      console.error(line);
      const [match, announced, done = 0, total = 0] =
        /^(?:== ([^(]*[^( ])|\[(\d+)\/(\d+)\])/.exec(line) ?? [];
      stage = announced ?? stage;
      if (match) report(site, { state: "building", stage, done: +done, total: +total });
    });
}

/**
 * Serves the early site while `script` builds `dist`, and from then on the whole site at the same
 * address. The early site's own files stay, because open tabs may still ask for them.
 * @param {string} folder where the early site was built
 * @param {string[]} args the arguments of `mlir-walk serve`
 * @param {string} script
 */
export async function serveWhileBuilding(folder, args, script) {
  const site = path.resolve(projectRoot, folder, "site");
  const server = spawn(process.execPath, [path.join(site, "../cli.js"), "serve", ...args], {
    cwd: projectRoot,
    stdio: ["inherit", "pipe", "inherit"],
  });
  server.on("exit", (status) => process.exit(status ?? 1));
  // The server prints its address once it listens. If it cannot, nothing is built.
  const [address] = await once(createInterface({ input: server.stdout }), "line");
  console.log(address);

  const build = spawn(process.execPath, [script], { cwd: projectRoot });
  // The page runs on the same machine, and should not wait for the compiler.
  if (build.pid) setPriority(build.pid, constants.priority.PRIORITY_LOW);
  followOutput(build, site);
  const [status] = await once(build, "close");
  if (status === 0) fs.cpSync(path.join(distFolder, "site"), site, { recursive: true });
  report(site, { state: status === 0 ? "ready" : "failed", stage: "", done: 0, total: 0 });
  announce(
    status === 0
      ? `The full engine is ready too, at ${address}`
      : `The full engine could not be built. The core is still served at ${address}`,
  );
}
