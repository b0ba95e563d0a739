// `node in-node.js FILE NAME WARM-UP-FILE`, in a process of its own for the sake of peak memory.

import { readFileSync } from "node:fs";
import { measureLibrary, measureTraces, warmUp } from "../../build/tools/measure.js";

const [file, wanted, small] = process.argv.slice(2);
warmUp(readFileSync(small, "utf8"), wanted);
const text = readFileSync(file, "utf8");
const library = measureLibrary(text, wanted);
// resourceUsage() would count the memory of the process that started this one.
const peakMegabytes = /VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1] / 1024;
const traces = await measureTraces(text);
console.log(
  JSON.stringify({
    times: { ...library.times, ...traces.times },
    work: { ...library.work, ...traces.work },
    peakMegabytes,
  }),
);
