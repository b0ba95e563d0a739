import { createBirpc, type BirpcReturn } from "birpc";
import type { EngineName } from "../mlir/index.js";
import {
  Cancelled,
  problemOfFailure,
  type Failure,
  type Position,
  type Problem,
} from "../scenario/index.js";
import type { Channel, Terms, WorkerEvents } from "./protocol.js";
import type { WorkerApi } from "./server.js";

export interface WorkerHandle extends Channel {
  /** The listener is called if the worker dies of its own accord. */
  onFailure: (listener: (message: string) => void) => void;
  terminate: () => void;
}

export interface SupervisorOptions {
  spawn: () => WorkerHandle;
  /**
   * This gives a compiled engine, so that a new worker starts at once. It is called for every
   * worker.
   */
  compileEngine?: (name: EngineName) => Promise<WebAssembly.Module>;
}

/**
 * This is thrown when the worker trapped, ran out of time or could not start. The next call gets a
 * new worker.
 */
export class WorkerFailure extends Error {
  readonly failure: Failure;
  readonly problem: Problem;

  constructor(failure: Failure, problem = problemOfFailure(failure)) {
    super(problem.message);
    this.failure = failure;
    this.problem = problem;
  }
}

export type Remote = BirpcReturn<WorkerApi, WorkerEvents>;

interface Connection {
  worker: WorkerHandle;
  remote: Remote;
  ready: Promise<void>;
  /** These are the event handlers of the call that is running. */
  events?: WorkerEvents;
}

/**
 * A run that is still making steps stops by itself at the limit, and is given this long to do so.
 */
const GRACE_SECONDS = 0.25;

/**
 * A Supervisor starts the worker, calls it, kills it and starts it again. Calls are answered in
 * order.
 */
export class Supervisor {
  readonly #name: EngineName;
  readonly #options: SupervisorOptions;
  #connection: Connection | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #cancellations = 0;

  constructor(name: EngineName, options: SupervisorOptions) {
    this.#name = name;
    this.#options = options;
  }

  /**
   * Makes a call, which rejects with a WorkerFailure or with Cancelled. Each worker has a `remote`
   * of its own.
   */
  call<Result>(terms: Terms, work: (remote: Remote) => Promise<Result>): Promise<Result> {
    const cancellations = this.#cancellations;
    const isCancelled = () => cancellations !== this.#cancellations;
    const result = this.#queue.then(async () => {
      if (isCancelled()) throw new Cancelled();
      return this.#attempt(terms, work).catch((error: unknown) => {
        throw isCancelled() ? new Cancelled() : error;
      });
    });
    this.#queue = result.catch(() => undefined);
    return result;
  }

  /** Kills the worker, and rejects every call made so far with Cancelled. */
  cancel(): void {
    this.#cancellations++;
    this.#drop(this.#connection, new Cancelled());
  }

  async #attempt<Result>(terms: Terms, work: (remote: Remote) => Promise<Result>): Promise<Result> {
    const connection = (this.#connection ??= this.#connect());
    const { seconds } = terms;
    let failure: Failure | undefined;
    let position: Position | undefined;
    let watchdog: ReturnType<typeof setTimeout> | undefined;
    let elapsed = 0;
    let hasStarted = false;
    const armWatchdog = () => {
      clearTimeout(watchdog);
      watchdog = setTimeout(
        () => {
          failure = { kind: "timeout", seconds, elapsed: Math.min(elapsed, seconds), position };
          this.#drop(connection, new Error());
        },
        Math.min((seconds + GRACE_SECONDS) * 1000, 2 ** 31 - 1),
      );
    };
    try {
      await connection.ready;
      hasStarted = true;
      const started = performance.now();
      connection.events = {
        reached(reached) {
          // Printing what the run has done so far may take as long again.
          if (reached.isOverdue && !position?.isOverdue) armWatchdog();
          position = reached;
          elapsed = (performance.now() - started) / 1000;
        },
        failed: (told) => (failure = told),
      };
      armWatchdog();
      void connection.remote.agree.asEvent(terms);
      return await work(connection.remote);
    } catch (error) {
      this.#drop(connection, new Error());
      const message = error instanceof Error ? error.message : String(error);
      throw new WorkerFailure(failure ?? { kind: "lost", message, hasStarted });
    } finally {
      clearTimeout(watchdog);
    }
  }

  #drop(connection: Connection | undefined, reason: Error): void {
    if (this.#connection === connection) this.#connection = undefined;
    connection?.worker.terminate();
    connection?.remote.$close(reason);
  }

  #connect(): Connection {
    const worker = this.#options.spawn();
    const remote = createBirpc<WorkerApi, WorkerEvents>(
      {
        reached: (position) => connection.events?.reached(position),
        failed: (failure) => connection.events?.failed(failure),
      },
      { post: (message: unknown) => worker.post(message), on: worker.onMessage, timeout: -1 },
    );
    const ready = Promise.resolve(this.#options.compileEngine?.(this.#name)).then((engine) =>
      remote.start(this.#name, engine),
    );
    const connection: Connection = { worker, remote, ready };
    worker.onFailure((message) => this.#drop(connection, new Error(message)));
    return connection;
  }
}
