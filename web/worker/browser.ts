import type { EngineName } from "../mlir/index.js";
import { EngineClient } from "./client.js";
import { downloadEngine, type OnBytes } from "./download.js";
import type { WorkerHandle } from "./supervisor.js";

function spawn(): WorkerHandle {
  const worker = new Worker(new URL("./browser-thread.ts", import.meta.url), { type: "module" });
  return {
    post: (message) => worker.postMessage(message),
    onMessage: (listener) => worker.addEventListener("message", ({ data }) => listener(data)),
    onFailure: (listener) =>
      worker.addEventListener("error", ({ message }) =>
        listener(message || "its worker could not be loaded"),
      ),
    terminate: () => worker.terminate(),
  };
}

const compiled = new Map<EngineName, Promise<WebAssembly.Module>>();

/** Every client of a page shares one download and compilation of each engine. */
export function createBrowserClient(
  onBytes: OnBytes = () => undefined,
  timeoutSeconds?: number,
): EngineClient {
  const compileEngine = (name: EngineName) => {
    const module = compiled.get(name) ?? downloadEngine(name, onBytes);
    compiled.set(name, module);
    module.catch(() => compiled.delete(name));
    return module;
  };
  return new EngineClient({ spawn, compileEngine, timeoutSeconds });
}
