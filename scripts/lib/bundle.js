import * as fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { build } from "rolldown";
import { generateSandboxLibrary } from "./generate.js";
import { announce, projectRoot } from "./process.js";

export const distFolder = path.join(projectRoot, "dist");

/**
 * Bundles the library and the command into `folder`, with the WebAssembly files that they load.
 * @param {string} [folder]
 */
export async function bundlePackage(folder = distFolder) {
  announce("Bundling the library and the command");
  await generateSandboxLibrary();
  const common = { cwd: projectRoot, external: ["module", /^node:/, "fs", "path", "url"] };
  await build({
    ...common,
    input: { index: "web/index.ts" },
    platform: "neutral",
    output: { dir: folder, chunkFileNames: "[name].js" },
  });
  await build({
    ...common,
    input: { cli: "web/cli/main.ts", "node-thread": "web/worker/node-thread.ts" },
    platform: "node",
    transform: { target: "node20" },
    output: {
      dir: folder,
      chunkFileNames: ({ name }) => (name === "includes" ? "[name].js" : "cli-[name].js"),
    },
  });
  fs.chmodSync(path.join(folder, "cli.js"), 0o755);

  const quickJs = createRequire(import.meta.url).resolve(
    "@jitl/quickjs-wasmfile-release-sync/wasm",
  );
  for (const file of [path.join(projectRoot, "build/wasm/engine.wasm"), quickJs]) {
    fs.copyFileSync(file, path.join(folder, path.basename(file)));
  }
}
