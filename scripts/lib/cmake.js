import * as fs from "node:fs";
import path from "node:path";
import { cacheKey } from "../toolchain/cache.js";
import { projectRoot, run } from "./process.js";

/**
 * Configures a build, unless it has been configured with the same variables.
 * @param {string[]} cmake the command that configures
 * @param {string} name the folder under `build`
 * @param {Record<string, string | string[]>} variables
 * @param {NodeJS.ProcessEnv} env
 */
export function configure([program = "", ...command], name, variables, env) {
  const folder = path.join(projectRoot, "build", name);
  const defines = Object.entries(variables).map(
    ([key, value]) => `-D${key}=${[value].flat().join(";")}`,
  );
  const stamp = path.join(folder, "settings.txt");
  if (!fs.existsSync(stamp) || fs.readFileSync(stamp, "utf8") !== defines.join("\n")) {
    run(program, [...command, "-GNinja", "-B", folder, "--log-level=WARNING", ...defines], { env });
    fs.writeFileSync(stamp, defines.join("\n"));
  }
  return folder;
}

/**
 * Returns the key under which the result of a build is cached.
 * @param {unknown} inputs what the build depends on besides its sources
 * @param {string[]} patterns the sources, apart from the top `CMakeLists.txt`
 */
export function buildKey(inputs, patterns) {
  const files = ["CMakeLists.txt", ...fs.globSync(patterns, { cwd: projectRoot }).sort()];
  return cacheKey([
    inputs,
    ...files.map((file) => [file, fs.readFileSync(path.resolve(projectRoot, file), "utf8")]),
  ]);
}
