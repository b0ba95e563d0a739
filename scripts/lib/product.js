import * as fs from "node:fs";
import path from "node:path";
import { bundlePackage, distFolder } from "./bundle.js";
import { buildWasmEngines, ENGINES } from "./engine.js";
import { collectNotices } from "./notices.js";
import { announce, projectRoot } from "./process.js";
import { runTool } from "./setup.js";

/**
 * Builds `dist`: the library with its types, the command, and the site.
 * @param {import("../toolchain/tools.js").BuildTools} tools
 */
export async function buildProduct(tools) {
  const { source } = await buildWasmEngines(tools);
  fs.rmSync(distFolder, { recursive: true, force: true });
  await bundlePackage();

  runTool("tsc", "--project", "scripts/tsconfig.types.json");
  for (const types of ENGINES.map((name) => `build/wasm/${name}.d.ts`))
    fs.cpSync(path.join(projectRoot, types), path.join(distFolder, "types", types));

  announce("Building the site");
  runTool("vite", "build", "--logLevel", "warn");
  const notices = collectNotices(source, tools.prefix);
  for (const folder of ["", "site"])
    fs.writeFileSync(path.join(distFolder, folder, "NOTICES.txt"), notices);
}
