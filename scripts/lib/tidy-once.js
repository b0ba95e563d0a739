#!/usr/bin/env node
// run-clang-tidy starts this script in place of clang-tidy. It skips a source that has passed before
// as it is now, and remembers each one that passes. The paths of the program and of MLIR's headers
// stand for their pinned versions.

import { spawnSync } from "node:child_process";
import path from "node:path";
import { cacheKey, cacheRoot, once } from "../toolchain/cache.js";
import { projectRoot } from "./process.js";
import { includesOf, reachableFrom, readSource } from "./sources.js";

const { MLIR_WALK_CLANG_TIDY: program = "clang-tidy" } = process.env;
const args = process.argv.slice(2);

function check() {
  const { status } = spawnSync(program, args, { stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

/** @type {{ file: string, arguments: string[] }[]} */
const commands = JSON.parse(readSource("build/tidy/compile_commands.json"));
const command = commands.find(({ file }) => path.join(projectRoot, file) === args.at(-1));

if (command) {
  const inputs = [".clang-tidy", ...reachableFrom([command.file], includesOf)].map(readSource);
  if (inputs.some((text) => text.includes('#include "Dialects.h"')))
    inputs.push(readSource("build/native/generated/Dialects.h"));
  const key = cacheKey([program, command.arguments, inputs]);
  await once(path.join(cacheRoot, "clang-tidy", key), check);
} else {
  // The first call names no source, and only finds out whether clang-tidy works.
  check();
}
