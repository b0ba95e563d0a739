import { Worker } from "node:worker_threads";
import { EngineClient } from "./client.js";

/**
 * The stack is large because MLIR's parser, verifier and printer recurse at every level of nesting.
 */
const STACK_MB = 64;
/** V8's default reserves so much that a worker cannot start under a modest `ulimit`. */
const CODE_RANGE_MB = 64;

export function createNodeClient(timeoutSeconds?: number): EngineClient {
  const spawn = () => {
    const worker = new Worker(new URL("node-thread.js", import.meta.url), {
      resourceLimits: { stackSizeMb: STACK_MB, codeRangeSizeMb: CODE_RANGE_MB },
    });
    return {
      post: (message: unknown) => worker.postMessage(message),
      onMessage: (listener: (message: unknown) => void) => void worker.on("message", listener),
      onFailure: (listener: (message: string) => void) =>
        void worker.on("error", (error) => listener(error.message)),
      terminate: () => void worker.terminate(),
    };
  };
  return new EngineClient({ spawn, timeoutSeconds });
}
