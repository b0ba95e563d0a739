import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import type { Goal } from "../worker/index.js";
import { EXIT, Failure } from "./failure.js";

const DEFAULT_SECONDS = 60;
/** A shell exits with one of these when it cannot find or start a command. */
const NOT_RUN = [126, 127];

/**
 * Makes the goal for a shrink by a test command. As with mlir-reduce, a candidate is kept if the
 * command fails on its file. A command that runs out of time does not count as failing.
 */
export function testGoal(command: string, seconds = DEFAULT_SECONDS): Goal {
  async function isInteresting(ir: string): Promise<boolean> {
    const folder = await mkdtemp(path.join(tmpdir(), "mlir-walk-"));
    try {
      const file = path.join(folder, "candidate.mlir");
      await writeFile(file, ir);
      const test = spawn(`${command} "${file}"`, {
        shell: true,
        stdio: "ignore",
        timeout: Math.ceil(seconds * 1000),
      });
      const [status, signal] = (await once(test, "exit")) as [number | null, string | null];
      if (NOT_RUN.includes(status ?? 0))
        throw new Failure(`error: the shell cannot run the test '${command}'`, EXIT.usage);
      // Ctrl-C reaches the test command too, and must not count as its failure.
      return status !== 0 && !test.killed && signal !== "SIGINT";
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }
  return { kind: "test", name: command, isInteresting };
}
