import type { EngineName } from "../mlir/index.js";
import type { Input } from "../scenario/engine.js";
import {
  exportMarkdown,
  type Exported,
  type ExportFormat,
  type Snippets,
} from "../scenario/export/index.js";
import {
  createTrace,
  engineFor,
  morePrecautions,
  type ReplayPlan,
  type Outline,
  type Place,
  type Precautions,
  type Scenario,
  type Settings,
  type Trace,
} from "../scenario/index.js";
import type { Cut, Specimen } from "../scenario/shrink/index.js";
import type { Sent } from "./protocol.js";
import { Supervisor, WorkerFailure, type Remote, type SupervisorOptions } from "./supervisor.js";

export interface ClientOptions extends SupervisorOptions {
  /** This limit holds for each call. By default it grows with the text. */
  timeoutSeconds?: number | undefined;
}

export function defaultTimeoutSeconds(textLength: number): number {
  return Math.round(10 + (4 * textLength) / 2 ** 20);
}

/**
 * Each repeat of a call leaves out more than the last, and this many cover all that can be left
 * out.
 */
const MAX_REPEATS = 4;

/**
 * A client makes the engine's calls in a worker. A call that kills the worker is repeated with
 * precautions.
 */
export class EngineClient {
  /** Each supervisor starts its worker when it is first called. */
  readonly #supervisors: Record<EngineName, Supervisor>;
  readonly #timeoutSeconds: number | undefined;
  /**
   * This remembers the text that each worker was sent and the Outline that it sent back, so that
   * neither crosses twice.
   */
  readonly #known = new WeakMap<Remote, { text: string; outline?: Outline | undefined }>();
  /**
   * This remembers the precautions that the run of a Scenario needed, for its replays and exports.
   */
  readonly #learnt = new WeakMap<Input, Precautions>();

  constructor(options: ClientOptions) {
    this.#supervisors = {
      engine: new Supervisor("engine", options),
      passes: new Supervisor("passes", options),
    };
    this.#timeoutSeconds = options.timeoutSeconds;
  }

  /**
   * Runs a Scenario. A failure of the worker becomes a problem in the Trace, so this rejects only
   * with Cancelled.
   */
  async run(scenario: Scenario): Promise<Trace> {
    this.#learnt.delete(scenario);
    try {
      return await this.#withText(scenario, async (remote, sent) => {
        const { trace, hasSameOutline, precautions } = await remote.run(sent);
        const outline = hasSameOutline ? this.#known.get(remote)?.outline : trace.outline;
        this.#known.set(remote, { text: scenario.ir, outline });
        this.#learnt.set(scenario, precautions);
        return { ...trace, outline };
      });
    } catch (error) {
      if (!(error instanceof WorkerFailure)) throw error;
      const problems = [error.problem];
      return createTrace(scenario.mode, { problems, setAside: [], pieces: [], logs: [] });
    }
  }

  print(input: Input, options: { generic?: boolean; verify?: boolean } = {}) {
    return this.#withText(input, (remote, sent) => remote.print(sent, options));
  }

  replayStep(scenario: Scenario, step: number, plan?: ReplayPlan) {
    return this.#withText(scenario, (remote, sent) => remote.replayStep(sent, step, plan));
  }

  findReferences(input: Input, place: Place) {
    return this.#withText(input, (remote, sent) => remote.findReferences(sent, place));
  }

  describeOperation(input: Input, node: number) {
    return this.#withText(input, (remote, sent) => remote.describeOperation(sent, node));
  }

  /**
   * Exports a Scenario. A failure of the worker becomes a refusal, so this rejects only with
   * Cancelled.
   * @param link may be empty
   * @param compare second settings, which only Markdown has room for
   */
  async exportScenario(
    scenario: Scenario,
    format: ExportFormat,
    link: string,
    compare?: Settings,
  ): Promise<Exported> {
    if (format === "markdown") {
      const scenarios = [scenario, ...(compare ? [{ ...scenario, [scenario.mode]: compare }] : [])];
      const run = async (side: Scenario) => ({ scenario: side, trace: await this.run(side) });
      return exportMarkdown(await Promise.all(scenarios.map(run)), link);
    }
    return this.#withText(scenario, (remote, sent) =>
      remote.exportProgram(sent, format, link),
    ).catch(asRefusal);
  }

  printNodes(input: Input, nodes: Int32Array, verify: boolean) {
    return this.#withText(input, (remote, sent) => remote.printNodes(sent, nodes, verify));
  }

  /**
   * Returns a dump of a log, counted from 0, both as it was printed and as the two sides of its
   * diff.
   */
  readDump(log: Input, dump: number) {
    return this.#withText(log, (remote, sent) => remote.readDump(sent, dump));
  }

  searchLog(log: Input, text: string) {
    return this.#withText(log, (remote, sent) => remote.searchLog(sent, text));
  }

  excerptLog(log: Input, dumps: number[]) {
    return this.#withText(log, (remote, sent) => remote.excerptLog(sent, dumps));
  }

  /** Exports only the walk's or the driver's own lines. It fails as `exportScenario` does. */
  exportSnippets(scenario: Scenario): Promise<Snippets> {
    return this.#withText(scenario, (remote, sent) => remote.exportSnippets(sent)).catch(
      (error: unknown) => ({ cpp: asRefusal(error), python: asRefusal(error) }),
    );
  }

  /** Makes one edit of `shrink`, and gives nothing if the edit cannot be made. */
  async applyCut(specimen: Specimen, cut: Cut): Promise<Specimen | undefined> {
    // What kept the verifier or the printer from dying in the run holds for its IR here too.
    const { skip, listings } = this.#learnt.get(specimen.scenario) ?? {};
    try {
      const work = (remote: Remote) => remote.applyCut(specimen, cut);
      return await this.#call(engineFor(specimen.scenario), specimen.scenario.ir.length, work, {
        skip,
        listings,
      });
    } catch (error) {
      if (error instanceof WorkerFailure) return undefined;
      throw error;
    }
  }

  bytecodeToText(bytes: Uint8Array) {
    return this.#call("engine", bytes.length, (remote) => remote.bytecodeToText(bytes));
  }

  listCapabilities() {
    return this.#call("engine", 0, (remote) => remote.listCapabilities());
  }

  listLibrary() {
    return this.#call("engine", 0, (remote) => remote.listLibrary());
  }

  listPasses() {
    return this.#call("passes", 0, (remote) => remote.listPasses());
  }

  /** Runs a Scenario's pipeline as mlir-opt does, on a file called `name`, and traces nothing. */
  runUntraced(scenario: Scenario, name: string, bytecode?: Uint8Array) {
    const work = (remote: Remote) => remote.runUntraced(scenario, name, bytecode);
    return this.#call("passes", scenario.ir.length, work);
  }

  /** Returns what the engine has allocated and not yet freed. */
  getBytesInUse(engine: EngineName = "engine") {
    return this.#call(engine, 0, (remote) => remote.getBytesInUse());
  }

  /** Kills the workers, and rejects every call made so far with Cancelled. */
  cancel(): void {
    for (const supervisor of Object.values(this.#supervisors)) supervisor.cancel();
  }

  #call<Result>(
    engine: EngineName,
    size: number,
    work: (remote: Remote) => Promise<Result>,
    precautions: Precautions = {},
  ): Promise<Result> {
    const limit = this.#timeoutSeconds ?? defaultTimeoutSeconds(size);
    return this.#supervisors[engine].call(
      { precautions, seconds: precautions.probe?.seconds ?? limit },
      work,
    );
  }

  async #withText<T extends Input, Result>(
    input: T,
    work: (remote: Remote, sent: Sent<T>) => Promise<Result>,
  ): Promise<Result> {
    const send = (remote: Remote) => {
      const known = this.#known.get(remote);
      this.#known.set(remote, { ...known, text: input.ir });
      return work(remote, known?.text === input.ir ? { ...input, ir: undefined } : input);
    };
    let precautions = this.#learnt.get(input) ?? {};
    let first: WorkerFailure | undefined;
    for (let repeats = 0; ; repeats++) {
      try {
        return await this.#call(engineFor(input), input.ir.length, send, precautions);
      } catch (error) {
        if (!(error instanceof WorkerFailure)) throw error;
        first ??= error;
        const more = morePrecautions(precautions, error.failure);
        if (!more || repeats === MAX_REPEATS)
          throw new WorkerFailure(first.failure, precautions.problem ?? first.problem);
        precautions = more;
      }
    }
  }
}

function asRefusal(error: unknown): { refusal: string } {
  if (error instanceof WorkerFailure) return { refusal: error.message };
  throw error;
}
