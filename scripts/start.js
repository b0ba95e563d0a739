// `npm start [-- --port N FILE]` builds what is missing and serves the playground. If the full
// engine has yet to be compiled, it serves the core in the meantime.

import { announce, run } from "./lib/process.js";
import { setUp } from "./lib/setup.js";

const tools = await setUp();
const { buildEarlySite, serveWhileBuilding } = await import("./lib/early-site.js");
const { isFullEngineBuilt, buildWasmEngines } = await import("./lib/engine.js");
const { buildProduct } = await import("./lib/product.js");
const args = process.argv.slice(2);

if (await isFullEngineBuilt(tools)) {
  await buildProduct(tools);
  announce("Serving the playground; Ctrl-C stops it");
  run(process.execPath, ["dist/cli.js", "serve", ...args]);
} else {
  await buildWasmEngines(tools, ["core"]);
  await buildEarlySite("build/early");
  announce("Serving the core, and building the full engine meanwhile; Ctrl-C stops both");
  await serveWhileBuilding("build/early", args, "scripts/build.js");
}
