// This is the second wall under Node. The worker that runs scripts gets a realm of its own, which
// has no `process`, no modules and no way to turn a string into code, and holds no object of Node's.

import { readFileSync } from "node:fs";
import { createContext, runInContext } from "node:vm";
import { moveMessagePortToContext, workerData, type MessagePort } from "node:worker_threads";

const given: Record<string, unknown> = Object.create(null) as Record<string, unknown>;
const realm = createContext(given, { codeGeneration: { strings: false, wasm: true } });
given.port = moveMessagePortToContext(workerData as MessagePort, realm);

// The engine, QuickJS and birpc need these globals. Node's own functions stay inside closures, and
// neither they nor what they throw can be reached from the realm.
const provide = runInContext(
  `"use strict"; (decode, now) => {
    const shielded = (call) => (given) => {
      try { return call(given); } catch { throw new RangeError("Maximum call stack size exceeded"); }
    };
    globalThis.TextDecoder = class { decode = shielded(decode); };
    globalThis.clearTimeout = () => undefined;
    globalThis.performance = { now: shielded(now) };
  }`,
  realm,
) as (decode: (bytes: unknown) => string, now: () => number) => void;
const decoder = new TextDecoder();
provide(
  (bytes) => (ArrayBuffer.isView(bytes) ? decoder.decode(bytes) : ""),
  () => performance.now(),
);

const thread = readFileSync(new URL("walled-thread.js", import.meta.url), "utf8");
runInContext(thread, realm, "walled-thread.js");
runInContext("onmessage({ ports: [port] });", realm);
