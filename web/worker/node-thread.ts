import { parentPort } from "node:worker_threads";
import { serve } from "./server.js";

serve({
  post: (message, transfer) => parentPort?.postMessage(message, transfer),
  onMessage: (listener) => void parentPort?.on("message", listener),
});
