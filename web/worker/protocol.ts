import type { Input } from "../scenario/engine.js";

/** One end of a worker's message port. */
export interface Channel {
  post: (message: unknown, transfer?: ArrayBuffer[]) => void;
  onMessage: (listener: (message: unknown) => void) => void;
}

/** A large text crosses only once: without `ir`, the worker uses the one it was last sent. */
export type Sent<T extends Input> = Omit<T, "ir"> & { ir?: string };
