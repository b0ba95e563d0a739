import type { Input } from "../scenario/engine.js";
import type { Failure, Position, Precautions } from "../scenario/index.js";

/** One end of a worker's message port. */
export interface Channel {
  post: (message: unknown, transfer?: ArrayBuffer[]) => void;
  onMessage: (listener: (message: unknown) => void) => void;
}

/** A large text crosses only once: without `ir`, the worker uses the one it was last sent. */
export type Sent<T extends Input> = Omit<T, "ir"> & { ir?: string };

/** What holds for the calls that follow, until the next terms. */
export interface Terms {
  precautions: Precautions;
  seconds: number;
}

/** What the worker tells the client while a call runs. None of it is answered. */
export interface WorkerEvents {
  reached: (position: Position) => void;
  /** Comes just before the call rejects. */
  failed: (failure: Failure) => void;
}
