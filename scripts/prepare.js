// npm runs this before `npm pack` and when it installs the package from git, which both need
// `dist`. It also runs it on `npm install` in the checkout, which should not compile MLIR.

import { projectRoot } from "./lib/process.js";

const { npm_command: command = "", INIT_CWD: startedIn = "" } = process.env;
const isOwnInstall =
  ["install", "ci"].includes(command) && `${startedIn}/`.startsWith(`${projectRoot}/`);
if (!isOwnInstall) await import("./build.js");
