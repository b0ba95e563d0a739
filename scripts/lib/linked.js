import * as fs from "node:fs";
import path from "node:path";
import { fail, projectRoot } from "./process.js";

/** Returns the folders that `MLIR_WALK_DIALECTS` names. Each is called as its dialect is. */
export function outsideDialects() {
  const given = (process.env.MLIR_WALK_DIALECTS ?? "").split(path.delimiter).filter(Boolean);
  for (const folder of given)
    if (!fs.existsSync(path.join(folder, "CMakeLists.txt")))
      fail(`MLIR_WALK_DIALECTS: ${folder} has no CMakeLists.txt.`);
  return given.map((folder) => path.resolve(folder));
}

/** Returns the folder of each dialect that is compiled into the engine with passes. */
export function linkedDialects() {
  const own = fs.globSync("wasm/linked/*/CMakeLists.txt", { cwd: projectRoot }).sort();
  return [...own.map((file) => path.join(projectRoot, path.dirname(file))), ...outsideDialects()];
}
