// `npm run agree -- FOLDER` compares the engine with native MLIR on every piece of every .mlir file.

import { existsSync } from "node:fs";
import path from "node:path";
import { announce, fail, run } from "./lib/process.js";
import { setUp } from "./lib/setup.js";

const folder = path.resolve(
  process.env.INIT_CWD ?? "",
  process.argv[2] ?? fail("usage: npm run agree -- FOLDER"),
);
if (!existsSync(folder)) fail(`${folder} does not exist.`);

const tools = await setUp();
const { buildNative, buildWasmEngine } = await import("./lib/engine.js");
const { bundleTestClient } = await import("./lib/bundle.js");
await buildWasmEngine(tools);
await bundleTestClient();
await buildNative(tools, ["judge"]);
announce(`Comparing with native MLIR in ${folder}`);
run(process.execPath, ["tests/support/report-agreement.js", folder]);
