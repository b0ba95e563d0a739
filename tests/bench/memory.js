import { execFileSync } from "node:child_process";

/** Returns the peak memory of a traced run as a multiple of the plain run's. */
export function tracedOverPlainMemory(input, ...pipeline) {
  const peak = (way) =>
    Number(execFileSync(process.execPath, ["build/tools/peak.js", way, ...pipeline], { input }));
  return peak("traced") / peak("plain");
}
