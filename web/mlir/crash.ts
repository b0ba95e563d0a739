// What is known when MLIR dies, and how that is put into words.

/** Where the engine is. `wasm/ir/Progress.h` explains ticks and checkpoints. */
export interface Mark {
  party: "parser" | "verifier" | "printer" | "script" | "step" | "engine";
  /** Such as "the fold of 'arith.addi'"; empty if the engine is doing nothing that has a name. */
  description: string;
  /** How many calls into a script have not returned. */
  scriptDepth: number;
  /** Where to stop so as not to come here, or -1 outside a run. */
  checkpoint: number;
  tick: number;
  /** Whether the next tick will be announced too. */
  isExact: boolean;
}

export interface Crash {
  /** With `abort`, MLIR gave up of its own accord, such as at an assertion. */
  cause: "abort" | "stack" | "memory" | "trap";
  /** MLIR's last words, or else those of the JavaScript runtime. */
  detail: string;
  mark?: Mark | undefined;
}

/** Tells a crash's cause by what was thrown, for when the engine cannot be asked. */
export function crashOf(thrown: unknown): Crash {
  const detail = thrown instanceof Error ? thrown.message : String(thrown);
  // V8 and JavaScriptCore speak of the call stack, and SpiderMonkey of recursion.
  const cause = /call stack|too much recursion/i.test(detail) ? "stack" : "trap";
  return { cause, detail };
}

export function describeCrash({ cause, detail, mark }: Crash): string {
  const where = mark?.description ? ` in ${mark.description}` : "";
  if (cause === "stack") return `MLIR ran out of stack${where}`;
  if (cause === "memory") return `MLIR ran out of memory${where}`;
  return `MLIR crashed${where || " on this input"}: ${detail}`;
}
