import engineUrl from "../../build/wasm/engine.wasm?url";
import { EngineClient } from "./client.js";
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

async function downloadEngine(onBytes: (received: number) => void): Promise<WebAssembly.Module> {
  const response = await fetch(engineUrl);
  if (!response.ok || !response.body)
    throw new Error(`it could not be downloaded (HTTP ${response.status})`);
  let received = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      onBytes((received += chunk.length));
      controller.enqueue(chunk);
    },
  });
  // With the type set here, any static host will do.
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(
    new Response(response.body.pipeThrough(counter), { headers }),
  );
}

let compiled: Promise<WebAssembly.Module> | undefined;

/**
 * Every client of a page shares one download and compilation of the engine.
 * @param onBytes told how much of `engine.wasm`, uncompressed, has arrived
 */
export function createBrowserClient(
  onBytes: (received: number) => void = () => undefined,
  timeoutSeconds?: number,
): EngineClient {
  const compileEngine = () =>
    (compiled ??= downloadEngine(onBytes).catch((error: unknown) => {
      compiled = undefined;
      throw error;
    }));
  return new EngineClient({ spawn, compileEngine, timeoutSeconds });
}
