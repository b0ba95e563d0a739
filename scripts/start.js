import "./build.js";
import { announce, run } from "./lib/process.js";

announce("Serving the playground; Ctrl-C stops it");
run(process.execPath, ["dist/cli.js", "serve", ...process.argv.slice(2)]);
