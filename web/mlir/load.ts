import createEngine, { type MainModule } from "../../build/wasm/engine.js";
import { cleanText } from "../text/index.js";
import { attachEngine, enter, wholeEngine, type Engine, type Problem } from "./bindings.js";
import { crashOf, type Crash, type Mark } from "./crash.js";

/** `engine` has walks and rewrites. `passes` has the passes too, and is several times as large. */
export type EngineName = "engine" | "passes";

export interface EngineOptions {
  name?: EngineName | undefined;
  /** This is the engine's WebAssembly, if the caller has compiled it already. */
  compiled?: WebAssembly.Module | undefined;
  /**
   * This function is told what the engine is doing. It returns true to stop a run at its next
   * checkpoint.
   */
  onMark?: (mark: Mark) => boolean;
}

/** The stack in the engine's memory grows down to address 0, and a frame may need this much. */
const STACK_MARGIN = 2 ** 16;
const MAX_LAST_WORDS = 4;
/**
 * A crash's message starts at such a line. Passes write to standard error too, and what comes
 * before the line is no part of the crash.
 */
const FATAL_LINE = /^LLVM ERROR: |: Assertion `/;

async function createPassesEngine(options: unknown): Promise<MainModule> {
  const engine = await (await import("../../build/wasm/passes.js")).default(options);
  engine.installPasses();
  return engine;
}

/** Starts a new engine, on which modules are parsed from now on. */
export async function loadEngine({ name, compiled, onMark }: EngineOptions = {}): Promise<void> {
  let lastWords: string[] = [];
  let hasAborted = false;
  let lastMark: Mark | undefined;
  let isDead = false;

  const engine = await new Promise<MainModule>((resolve, reject) => {
    const options = {
      onMark: (mark: Mark) => {
        lastMark = mark;
        return !isDead && onMark?.(mark);
      },
      // LLVM says why it aborts on standard error, and then aborts without a reason.
      printErr: (line: string) => {
        lastWords = FATAL_LINE.test(line) ? [line] : [...lastWords, line].slice(-MAX_LAST_WORDS);
      },
      onAbort: (reason: string) => {
        hasAborted = true;
        throw new Error(reason);
      },
      instantiateWasm:
        compiled &&
        ((imports: WebAssembly.Imports, ready: (instance: WebAssembly.Instance) => void) => {
          WebAssembly.instantiate(compiled, imports).then(ready).catch(reject);
        }),
    };
    const create = name === "passes" ? createPassesEngine : createEngine;
    create(options).then(resolve, reject);
  });

  // Emscripten gives this function no type.
  const stackPointer = () => engine.stackSave() as number;
  const stackTop = stackPointer();
  let hasOverflowed = false;
  const examine = (thrown: unknown): Crash => {
    if (!isDead) {
      isDead = true;
      const pointer = stackPointer();
      // A pointer that has gone below 0 reads as a very high address.
      hasOverflowed = pointer < STACK_MARGIN || pointer > stackTop;
      engine.stackRestore(stackTop);
      engine._announceMark();
    }
    const crash = { ...crashOf(thrown), mark: lastMark };
    const hasExited = (thrown as { name?: unknown } | null)?.name === "ExitStatus";
    if (!hasAborted && !hasExited) return hasOverflowed ? { ...crash, cause: "stack" } : crash;
    const detail = lastWords.join(" ").trim() || crash.detail || "it aborted";
    const isOutOfMemory = /^LLVM ERROR: out of memory/.test(detail);
    return { ...crash, cause: isOutOfMemory ? "memory" : "abort", detail };
  };
  if (onMark) engine.followProgress();
  const encode = (text: string) => new TextEncoder().encode(text);
  attachEngine(Object.assign(engine, { encode, examine }));
}

/**
 * Finds the cause of whatever the engine or a script's interpreter has thrown, as the `crash` of an
 * EngineError gives it. It is asynchronous because a trap on the large stack that deep IR gets is
 * known only after a promise has settled.
 */
export async function investigate(thrown: unknown): Promise<Crash> {
  let cause = thrown instanceof Error && thrown.name === "EngineError" ? thrown.cause : thrown;
  while (cause instanceof Error && "trap" in cause) cause = await cause.trap;
  if (cause instanceof Error && cause.name === "EngineError") return investigate(cause);
  return (wholeEngine() as Engine).examine?.(cause) ?? crashOf(cause);
}

const enginesWithIncludes = new WeakSet<Engine>();

/** Loads the upstream dialects' `.td` files, which PDLL can then `#include`. */
export async function loadIncludes(): Promise<void> {
  const engine = wholeEngine();
  engine.showIncludeFiles(true);
  if (enginesWithIncludes.has(engine)) return;
  const { default: files } = await import("../../build/generated/includes.js");
  enter(engine, () => {
    for (const [path, text] of Object.entries(files)) engine.addIncludeFile(path, text);
  });
  enginesWithIncludes.add(engine);
}

/** Hides the `.td` files from PDLL until the next `loadIncludes`. */
export function hideIncludes(): void {
  wholeEngine().showIncludeFiles(false);
}

/**
 * A dialect is given as a file of ODS if its name ends in `.td`, and otherwise as a file of IRDL. A
 * linked dialect has only a name.
 */
export interface DialectSource {
  name: string;
  source?: string | undefined;
}

/**
 * Gives these dialects to every module that is parsed from now on. After an error, modules get none
 * of them.
 */
export async function setDialects(dialects: DialectSource[]): Promise<Problem[]> {
  const sources = dialects.map(({ name, source }) => ({
    name: name.replace(/\.td$/i, ".td"),
    source: source && cleanText(source, { isMlir: false }).text,
  }));
  if (sources.some(({ name }) => name.endsWith(".td"))) await loadIncludes();
  return enter(wholeEngine(), () => wholeEngine().useDialects(sources));
}
