import { spawn } from "node:child_process";
import path from "node:path";
import { createInterface } from "node:readline";
import { projectRoot } from "../../scripts/lib/process.js";

/** Starts tests/judge/Judge.cpp, which says what native MLIR does. */
export function startJudge() {
  const judge = spawn(path.join(projectRoot, "build/programs/judge"), {
    stdio: ["pipe", "pipe", "ignore"],
  });
  const answers = createInterface({ input: judge.stdout })[Symbol.asyncIterator]();
  return {
    async ask(request) {
      judge.stdin.write(`${JSON.stringify(request)}\n`);
      return JSON.parse((await answers.next()).value);
    },
    stop: () => judge.stdin.end(),
  };
}

export const UNITS = ["op", "block", "region"];
export const TRAVERSALS = ["post", "pre"].flatMap((order) =>
  ["forward", "reverse", "forward-dominance", "reverse-dominance"].map((iterator) => ({
    order,
    iterator,
  })),
);
