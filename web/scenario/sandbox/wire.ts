// This file carries calls between the sandbox and its host, as JSON. Both ends use it.

import type { Problem } from "../../mlir/index.js";

type Callable = (...values: never[]) => unknown;

/** This holds as much of an exception as is needed to explain it. */
export interface Thrown {
  name: string;
  message: string;
  stack: string;
  problem?: Problem | undefined;
}

/** The host offers these calls to the library inside the sandbox. */
export interface HostApi {
  openSession: (text: string | number[], options: { outline: boolean }) => number;
  /** Calls a method of the flat interface. */
  call: (
    session: number,
    method: string,
    values: unknown[],
  ) => { value?: unknown; problem?: Problem };
  log: (message: string) => void;
}

/**
 * A Wire is one end of the connection. Functions cross as numbers, and become functions that call
 * back.
 */
export class Wire {
  readonly #functions: Callable[] = [];
  readonly #send: (message: string) => string;

  constructor(send: (message: string) => string) {
    this.#send = send;
  }

  /** Answers a call of a function that this end has given out. */
  receive(message: string): string {
    const [index, values] = this.decode(message) as [number, never[]];
    return this.encode(this.#functions[index]?.(...values));
  }

  encode(value: unknown): string {
    return JSON.stringify(value, (_key, part: unknown) => {
      if (typeof part === "function")
        return { $function: this.#functions.push(part as Callable) - 1 };
      return ArrayBuffer.isView(part) ? Array.from(part as Int32Array) : (part ?? null);
    });
  }

  decode(message: string): unknown {
    return this.#revive(JSON.parse(message));
  }

  // JSON.parse's own reviver would drop the fields that are undefined, and embind needs them.
  #revive(value: unknown): unknown {
    if (typeof value !== "object" || value === null) return value ?? undefined;
    if (Array.isArray(value)) return value.map((item) => this.#revive(item));
    if ("$function" in value) {
      return (...values: unknown[]) => this.#call(value.$function, values);
    }
    return Object.fromEntries(
      Object.entries(value).map(([key, part]) => [key, this.#revive(part)]),
    );
  }

  #call(index: unknown, values: unknown[]): unknown {
    // The callbacks among the arguments are needed only until the call returns.
    const kept = this.#functions.length;
    const reply = this.#send(this.encode([index, values]));
    this.#functions.length = kept;
    return this.decode(reply);
  }
}
