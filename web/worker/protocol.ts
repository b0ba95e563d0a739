import type { Input } from "../scenario/engine.js";
import type { Failure, Position, Precautions } from "../scenario/index.js";

/** This is one end of a worker's message port. */
export interface Channel {
  post: (message: unknown, transfer?: ArrayBuffer[]) => void;
  onMessage: (listener: (message: unknown) => void) => void;
}

/** A large text crosses only once: without `ir`, the worker uses the one it was last sent. */
export type Sent<T extends Input> = Omit<T, "ir"> & { ir?: string };

/** The terms hold for the calls that follow, until the next terms are set. */
export interface Terms {
  precautions: Precautions;
  seconds: number;
}

/** The worker tells the client of these events while a call runs. None of them is answered. */
export interface WorkerEvents {
  reached: (position: Position) => void;
  /** This event comes just before the call rejects. */
  failed: (failure: Failure) => void;
}
