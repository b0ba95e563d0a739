import { createBirpc, type BirpcReturn } from "birpc";
import type { Input } from "../scenario/engine.js";
import {
  exportMarkdown,
  type Exported,
  type ExportFormat,
  type Snippets,
} from "../scenario/export/index.js";
import {
  adviceNote,
  problemOf,
  type Outline,
  type Place,
  type Problem,
  type Scenario,
  type Trace,
} from "../scenario/index.js";
import type { Cut, Specimen } from "../scenario/shrink/index.js";
import type { Channel, Sent } from "./protocol.js";
import type { WorkerApi } from "./server.js";

export interface WorkerHandle extends Channel {
  /** For a worker that dies of its own accord. */
  onFailure: (listener: (message: string) => void) => void;
  terminate: () => void;
}

export interface ClientOptions {
  spawn: () => WorkerHandle;
  /** Gives `engine.wasm` compiled, so that a new worker starts at once. Called for every worker. */
  compileEngine?: () => Promise<WebAssembly.Module>;
  /** For each call; by default it grows with the text. */
  timeoutSeconds?: number | undefined;
}

/** The worker trapped, ran out of time or could not start. The next call gets a new one. */
export class WorkerFailure extends Error {
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(problem.message);
    this.problem = problem;
  }
}

/** The call was dropped by `cancel()`. */
export class Cancelled extends Error {}

export function defaultTimeoutSeconds(textLength: number): number {
  return Math.round(10 + (4 * textLength) / 2 ** 20);
}

type Remote = BirpcReturn<WorkerApi>;

interface Connection {
  worker: WorkerHandle;
  remote: Remote;
  ready: Promise<void>;
  text?: string;
  outline?: Outline | undefined;
}

/** Runs the engine in a worker that can be killed. Calls are answered in order. */
export class EngineClient {
  readonly #options: ClientOptions;
  #connection: Connection | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #cancellations = 0;

  constructor(options: ClientOptions) {
    this.#options = options;
  }

  /** A failure of the worker is a problem in the Trace. Rejects only with Cancelled. */
  async run(scenario: Scenario): Promise<Trace> {
    try {
      return await this.#withText(scenario, async (connection, sent) => {
        const { hasSameOutline, ...trace } = await connection.remote.run(sent);
        if (!hasSameOutline) connection.outline = trace.outline;
        return { ...trace, outline: connection.outline };
      });
    } catch (error) {
      if (error instanceof WorkerFailure)
        return { problems: [error.problem], setAside: [], pieces: [], logs: [] };
      throw error;
    }
  }

  print(input: Input, options: { generic?: boolean; verify?: boolean } = {}) {
    return this.#withText(input, ({ remote }, sent) => remote.print(sent, options));
  }

  replayStep(scenario: Scenario, step: number) {
    return this.#withText(scenario, ({ remote }, sent) => remote.replayStep(sent, step));
  }

  findReferences(input: Input, place: Place) {
    return this.#withText(input, ({ remote }, sent) => remote.findReferences(sent, place));
  }

  describeOperation(input: Input, node: number) {
    return this.#withText(input, ({ remote }, sent) => remote.describeOperation(sent, node));
  }

  /** A failure of the worker is a refusal. `link` may be empty. Rejects only with Cancelled. */
  async exportScenario(scenario: Scenario, format: ExportFormat, link: string): Promise<Exported> {
    if (format === "markdown") return exportMarkdown(scenario, await this.run(scenario), link);
    return this.#withText(scenario, ({ remote }, sent) =>
      remote.exportProgram(sent, format, link),
    ).catch(asRefusal);
  }

  /** Only the walk's or the driver's own lines. Fails as `exportScenario` does. */
  exportSnippets(scenario: Scenario): Promise<Snippets> {
    return this.#withText(scenario, ({ remote }, sent) => remote.exportSnippets(sent)).catch(
      (error: unknown) => ({ cpp: asRefusal(error), python: asRefusal(error) }),
    );
  }

  /** One edit of `shrink`. */
  applyCut(specimen: Specimen, cut: Cut) {
    return this.#call(specimen.scenario.ir.length, ({ remote }) => remote.applyCut(specimen, cut));
  }

  bytecodeToText(bytes: Uint8Array) {
    return this.#call(bytes.length, ({ remote }) => remote.bytecodeToText(bytes));
  }

  listCapabilities() {
    return this.#call(0, ({ remote }) => remote.listCapabilities());
  }

  /** What the engine has allocated and not yet freed. */
  getBytesInUse() {
    return this.#call(0, ({ remote }) => remote.getBytesInUse());
  }

  /** Kills the worker, and rejects every call made so far with Cancelled. */
  cancel(): void {
    this.#cancellations++;
    this.#drop(this.#connection, new Cancelled());
  }

  #drop(connection: Connection | undefined, reason: Error): void {
    if (this.#connection === connection) this.#connection = undefined;
    connection?.worker.terminate();
    connection?.remote.$close(reason);
  }

  #connect(): Connection {
    const worker = this.#options.spawn();
    const remote = createBirpc<WorkerApi>(
      {},
      { post: (message: unknown) => worker.post(message), on: worker.onMessage, timeout: -1 },
    );
    const ready = Promise.resolve(this.#options.compileEngine?.()).then((engine) =>
      remote.start(engine),
    );
    const connection = { worker, remote, ready };
    worker.onFailure((message) => this.#drop(connection, new Error(message)));
    return connection;
  }

  #withText<T extends Input, Result>(
    input: T,
    work: (connection: Connection, sent: Sent<T>) => Promise<Result>,
  ): Promise<Result> {
    return this.#call(input.ir.length, (connection) => {
      const isKnown = connection.text === input.ir;
      connection.text = input.ir;
      return work(connection, isKnown ? { ...input, ir: undefined } : input);
    });
  }

  #call<Result>(size: number, work: (connection: Connection) => Promise<Result>): Promise<Result> {
    const cancellations = this.#cancellations;
    const isCancelled = () => cancellations !== this.#cancellations;
    const result = this.#queue.then(async () => {
      if (isCancelled()) throw new Cancelled();
      const connection = (this.#connection ??= this.#connect());
      const seconds = this.#options.timeoutSeconds ?? defaultTimeoutSeconds(size);
      let watchdog: ReturnType<typeof setTimeout> | undefined;
      let timeout: Problem | undefined;
      try {
        await connection.ready;
        watchdog = setTimeout(() => {
          timeout = timedOut(seconds);
          this.#drop(connection, new Error());
        }, seconds * 1000);
        return await work(connection);
      } catch (error) {
        this.#drop(connection, new Error());
        throw isCancelled() ? new Cancelled() : new WorkerFailure(timeout ?? crashed(error));
      } finally {
        clearTimeout(watchdog);
      }
    });
    this.#queue = result.catch(() => undefined);
    return result;
  }
}

function asRefusal(error: unknown): { refusal: string } {
  if (error instanceof WorkerFailure) return { refusal: error.message };
  throw error;
}

function timedOut(seconds: number): Problem {
  const note = adviceNote(
    "some IR makes MLIR itself crash or hang; if the job is just large, allow more time (--timeout)",
  );
  return problemOf("timeout", `the engine was stopped at the time limit of ${seconds} s`, {
    notes: [note],
  });
}

function crashed(error: unknown): Problem {
  return problemOf(
    "engine",
    `the engine failed: ${error instanceof Error ? error.message : String(error)}`,
  );
}
