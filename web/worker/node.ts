import { readFile } from "node:fs/promises";
import { MessageChannel, Worker, type MessagePort } from "node:worker_threads";
import { EngineClient } from "./client.js";
import type { Platform, WorkerHandle } from "./supervisor.js";

const resourceLimits = {
  // MLIR's parser, verifier and printer recurse at every level of nesting.
  stackSizeMb: 64,
  // V8's default reserves so much that a worker cannot start under a modest `ulimit`.
  codeRangeSizeMb: 64,
};

const beside = (name: string) => new URL(name, import.meta.url);
const read = async (name: string) => new Uint8Array(await readFile(beside(name))).buffer;

function handleOf(worker: Worker, port: Worker | MessagePort): WorkerHandle {
  return {
    post: (message) => port.postMessage(message),
    onMessage: (listener) => void port.on("message", listener),
    onFailure: (listener) => void worker.on("error", (error) => listener(error.message)),
    terminate: () => void worker.terminate(),
  };
}

export const NODE: Platform = {
  spawn(isWalled) {
    if (!isWalled) {
      const worker = new Worker(beside("node-thread.js"), { resourceLimits });
      return handleOf(worker, worker);
    }
    const { port1, port2 } = new MessageChannel();
    const options = { resourceLimits, workerData: port2, transferList: [port2], env: {} };
    return handleOf(new Worker(beside("node-wall.js"), options), port1);
  },
  supply: async (name, isWalled) => ({
    name,
    engine: await WebAssembly.compile(await readFile(beside(`${name}.wasm`))),
    ...(isWalled && { interpreter: await read("emscripten-module.wasm") }),
  }),
};

export function createNodeClient(timeoutSeconds?: number): EngineClient {
  return new EngineClient(NODE, timeoutSeconds);
}
