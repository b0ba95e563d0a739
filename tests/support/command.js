import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll } from "vitest";
import { projectRoot } from "../../scripts/lib/process.js";

export const cliPath = path.join(projectRoot, "dist/cli.js");

/** Runs a program in tests/cases. Never rejects. */
export function execute(program, args, { input = "", ...options } = {}) {
  return new Promise((resolve) => {
    const settings = {
      cwd: path.join(projectRoot, "tests/cases"),
      maxBuffer: Infinity,
      ...options,
    };
    const child = execFile(program, args, settings, (error, stdout, stderr) =>
      resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
    // A program that refuses its input stops reading it.
    child.stdin.on("error", () => undefined).end(input);
  });
}

/** `args` is a list, or words apart by spaces. */
export function mlirWalk(args, options) {
  return execute(
    process.execPath,
    [cliPath, ...(Array.isArray(args) ? args : args.split(" "))],
    options,
  );
}

export async function mlirWalkJson(args, options) {
  const result = await mlirWalk(
    Array.isArray(args) ? [...args, "--json"] : `${args} --json`,
    options,
  );
  return { ...result, ...JSON.parse(result.stdout) };
}

/** A folder that is removed after the test file, and a way to put files in it. */
export function scratchFolder() {
  const folder = mkdtempSync(path.join(tmpdir(), "mlir-walk-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  const save = (name, content) => {
    writeFileSync(path.join(folder, name), content);
    return path.join(folder, name);
  };
  return { folder, save };
}

/** Debian's LLVM needs libraries of the system, which the compiler's own sysroot does not have. */
export const LINK_FLAG = "-Wl,--allow-shlib-undefined";
