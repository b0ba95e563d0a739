import createEngine from "../../build/wasm/engine.js";
import { attachEngine, enter, wholeEngine, type Engine } from "./bindings.js";

/**
 * Starts a new engine, on which modules are parsed from now on.
 * @param compiled `engine.wasm`, if the caller has compiled it already
 */
export async function loadEngine(compiled?: WebAssembly.Module): Promise<void> {
  let lastWords = "";
  const options = {
    // LLVM says why it aborts on standard error, and then aborts without a reason.
    printErr: (line: string) => (lastWords ||= line),
    onAbort: (reason: string) => {
      throw new Error(lastWords || reason || "it aborted");
    },
    instantiateWasm:
      compiled &&
      ((imports: WebAssembly.Imports, ready: (instance: WebAssembly.Instance) => void) => {
        void WebAssembly.instantiate(compiled, imports).then(ready);
      }),
  };
  attachEngine(await createEngine(options));
}

const enginesWithIncludes = new WeakSet<Engine>();

/** Loads the upstream dialects' `.td` files, which PDLL can then `#include`. */
export async function loadIncludes(): Promise<void> {
  const engine = wholeEngine();
  if (enginesWithIncludes.has(engine)) return;
  const { default: files } = await import("../../build/generated/includes.js");
  enter(engine, () => {
    for (const [path, text] of Object.entries(files)) engine.addIncludeFile(path, text);
  });
  enginesWithIncludes.add(engine);
}
