import { checkSize } from "../../../mlir/index.js";
import { explainEncoding } from "../../../text/index.js";
import { problemsOf } from "../../document.js";
import { createTrace, problemOf, type Trace } from "../../trace.js";
import { Log } from "./log.js";

let latest: Log | undefined;

/** The latest log is kept, because each diff and each search asks for it again. */
export function openLog(text: string): Log {
  if (latest?.pasted !== text) latest = new Log(text);
  return latest;
}

export function closeLog(): void {
  latest = undefined;
}

export function readLog(text: string): Trace {
  const base = {
    problems: problemsOf(() => checkSize(text.length)),
    setAside: [],
    pieces: [],
    logs: [],
  };
  if (base.problems.length > 0) return createTrace("log", base);
  const { dumps, setAside } = openLog(text);
  if (dumps.length > 0)
    return createTrace(
      "log",
      { ...base, setAside },
      { dumps, nodes: new Int32Array(dumps.length) },
    );
  const message =
    explainEncoding(text) ??
    "the text holds no IR dump. Have the compiler print them with --mlir-print-ir-after-all, and keep its standard error";
  return createTrace("log", { ...base, problems: [problemOf("parse", message)] });
}
