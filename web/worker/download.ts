import engineUrl from "../../build/wasm/engine.wasm?url";
import passesUrl from "../../build/wasm/passes.wasm?url";
import type { EngineName } from "../mlir/index.js";

/** This callback is told how much of an engine, uncompressed, has arrived. */
export type OnBytes = (received: number, name: EngineName) => void;

async function download(url: string): Promise<Response> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`it could not be downloaded (HTTP ${response.status})`);
  return response;
}

/**
 * Downloads the engine with passes, and stores it in place of that of an earlier release. The
 * service worker stores the rest of the site, but may not be in control yet when the passes are
 * first needed.
 */
async function downloadAndKeep(url: string, onKept: (kept: Promise<void>) => void) {
  // There are no caches on an insecure origin, or where the user has blocked storage.
  const cache = await Promise.resolve()
    .then(() => caches.open(`passes ${new URL(".", url).pathname}`))
    .catch(() => undefined);
  const stored = await cache?.match(url);
  if (stored) return stored;
  const response = await download(url);
  const keep = async (copy: Response) => {
    for (const earlier of (await cache?.keys()) ?? []) await cache?.delete(earlier);
    await cache?.put(url, copy);
  };
  // A failure to store is ignored, because a full disk costs only the use offline.
  if (cache) onKept(keep(response.clone()).catch(() => undefined));
  return response;
}

export async function downloadEngine(name: EngineName, onBytes: OnBytes) {
  if (ENGINE_BYTES[name] === 0) throw new Error("the passes have not been built yet");
  let kept = Promise.resolve();
  const response = await (name === "passes"
    ? downloadAndKeep(new URL(passesUrl, location.href).href, (storing) => void (kept = storing))
    : download(engineUrl));
  let received = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      onBytes((received += chunk.length), name);
      controller.enqueue(chunk);
    },
  });
  // With the type set here, any static host will do.
  const headers = { "Content-Type": "application/wasm" };
  const module = await WebAssembly.compileStreaming(
    new Response(response.body?.pipeThrough(counter), { headers }),
  );
  await kept;
  return module;
}
