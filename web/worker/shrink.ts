// The search runs on the client's side, so that it outlives a candidate that kills the engine.

import {
  isError,
  type Outline,
  type RewriteSettings,
  type Scenario,
  type Trace,
} from "../scenario/index.js";
import {
  candidatesFor,
  CUT_KINDS,
  differencesOf,
  failuresOf,
  withFewerPatterns,
  type Cut,
  type Finding,
  type Specimen,
} from "../scenario/shrink/index.js";
import { Cancelled, WorkerFailure, type EngineClient } from "./client.js";

/** The smallest Scenario so far. `compare` has followed it. */
export interface Shrunk extends Specimen {
  /** What it still shows, such as "a cycle of 'AddToSub', 'SubToAdd'". */
  finding: Finding;
  initialOperations: number;
  operations: number;
  /** How many candidates have been tried. */
  attempts: number;
  cancelled: boolean;
}

export interface ShrinkOptions {
  client: EngineClient;
  /** Ends the search at once, with the best so far. */
  signal?: AbortSignal | undefined;
  /** Called after every candidate. */
  onProgress?: ((best: Shrunk) => void) | undefined;
  /** Settings for the Scenario's mode to compare with. By default, a rewrite's other driver. */
  compare?: Specimen["compare"];
}

/** A specimen, and what running it gave. */
interface Tried extends Specimen {
  trace: Trace;
  outline: Outline;
}

const FEW_CHUNKS = 8;

function countOperations({ kinds }: Outline): number {
  const code = kinds.names.indexOf("op");
  return kinds.codes.filter((other) => other === code).length;
}

function isSmaller(candidate: Tried, best: Tried): boolean {
  const surplus = candidate.outline.parents.length - best.outline.parents.length;
  // A placeholder in place of an operation pays only if what that one used can then go.
  return surplus < 0 || (surplus === 0 && countValues(candidate) < countValues(best));
}

/** Definitions and uses of values, near enough. */
function countValues({ scenario }: Tried): number {
  return scenario.ir.split("%").length;
}

class Search {
  readonly #options: ShrinkOptions;
  #best!: Tried;
  #finding: Finding = "";
  #needsSecondRun = false;
  #generic = false;
  #initialOperations = 0;
  #attempts = 0;

  constructor(options: ShrinkOptions) {
    this.#options = options;
  }

  /** Leaves the client alone on an abort: others may be using it. */
  #unlessAborted<T>(start: () => Promise<T>): Promise<T> {
    const { signal } = this.#options;
    return new Promise((resolve, reject) => {
      const abort = () => reject(new Cancelled());
      if (signal?.aborted) throw new Cancelled();
      signal?.addEventListener("abort", abort);
      void start()
        .then(resolve, reject)
        .finally(() => signal?.removeEventListener("abort", abort));
    });
  }

  #run(scenario: Scenario): Promise<Trace> {
    return this.#unlessAborted(() => this.#options.client.run(scenario));
  }

  async #differences({ scenario, compare }: Specimen, trace: Trace): Promise<Finding[]> {
    const { mode, rewrite } = scenario;
    if (compare) {
      const second = await this.#run({ ...scenario, [mode]: compare });
      return differencesOf(trace, second, ["the first settings", "the second settings"]);
    }
    if (mode === "walk") return [];
    const driver: RewriteSettings["driver"] = rewrite.driver === "walk" ? "greedy" : "walk";
    const second = await this.#run({ ...scenario, rewrite: { ...rewrite, driver } });
    return differencesOf(trace, second, [`the ${rewrite.driver} driver`, `the ${driver} driver`]);
  }

  /** Finds what is to be kept, or says why there is nothing. */
  async start(specimen: Specimen): Promise<string | undefined> {
    const trace = await this.#run(specimen.scenario);
    const [failure] = failuresOf(trace);
    const finding = failure ?? (await this.#differences(specimen, trace))[0];
    if (finding === undefined || !trace.outline) {
      const error = trace.problems.find(isError);
      return `the Scenario shows no hazard, failed check, cycle, endless fold or difference to keep${error ? `, only this: ${error.message}` : ""}`;
    }
    this.#best = { ...specimen, trace, outline: trace.outline };
    this.#finding = finding;
    this.#needsSecondRun = failure === undefined;
    this.#initialOperations = countOperations(trace.outline);
    return undefined;
  }

  report(cancelled: boolean): Shrunk {
    const { scenario, compare, outline } = this.#best;
    return {
      scenario,
      compare,
      finding: this.#finding,
      initialOperations: this.#initialOperations,
      operations: countOperations(outline),
      attempts: this.#attempts,
      cancelled,
    };
  }

  async #judge(specimen: Specimen, mustShrink: boolean): Promise<Tried | undefined> {
    const trace = await this.#run(specimen.scenario);
    if (!trace.outline) return undefined;
    const tried = { ...specimen, trace, outline: trace.outline };
    if (mustShrink && !isSmaller(tried, this.#best)) return undefined;
    const findings = this.#needsSecondRun
      ? await this.#differences(specimen, trace)
      : failuresOf(trace);
    return findings.includes(this.#finding) ? tried : undefined;
  }

  /** Keeps the candidate if it still shows the finding. */
  async #try(candidate: Specimen | undefined, mustShrink: boolean): Promise<boolean> {
    const tried = candidate && (await this.#judge(candidate, mustShrink));
    this.#best = tried ?? this.#best;
    this.#attempts++;
    this.#options.onProgress?.(this.report(false));
    return tried !== undefined;
  }

  async #tryCut(kind: Cut["kind"], nodes: number[]): Promise<boolean> {
    const { scenario, compare } = this.#best;
    const cut = { kind, nodes, generic: this.#generic };
    const candidate = await this.#unlessAborted(() =>
      this.#options.client.applyCut({ scenario, compare }, cut).catch((error: unknown) => {
        if (error instanceof WorkerFailure) return undefined;
        throw error;
      }),
    );
    const mustShrink = nodes.length > 0;
    const isNew = !mustShrink || candidate?.scenario.ir !== scenario.ir;
    return this.#try(isNew ? candidate : undefined, mustShrink);
  }

  /** Delta debugging, in ever smaller chunks. From the end, so that a cut moves no later chunk. */
  async #cutLevel(kind: Cut["kind"], level: number, maxChunks: number): Promise<void> {
    let listed: { outline: Outline; nodes: number[] } | undefined;
    const nodes = () => {
      const { outline } = this.#best;
      if (listed?.outline !== outline)
        listed = { outline, nodes: candidatesFor(kind, outline)[level] ?? [] };
      return listed.nodes;
    };
    for (let size = nodes().length; size > 0; size = size > 1 ? Math.ceil(size / 2) : 0) {
      if (size * maxChunks < nodes().length) return;
      if (size > 1 && size >= 2 * nodes().length) continue;
      for (let end = nodes().length; end > 0; end -= size) {
        const chunk = nodes().slice(Math.max(0, end - size), end);
        if (chunk.length > 0) await this.#tryCut(kind, chunk);
      }
    }
  }

  async #dropPatterns(): Promise<void> {
    const candidates = () =>
      withFewerPatterns(this.#best, this.#best.trace.rewrite?.catalogue ?? []);
    for (let index = candidates().length - 1; index >= 0; index--) {
      const candidate = candidates()[index];
      const isNew = JSON.stringify(candidate?.scenario) !== JSON.stringify(this.#best.scenario);
      if (candidate && isNew) await this.#try(candidate, false);
    }
  }

  async run(): Promise<void> {
    // Every candidate is printed, and the custom form may lose what matters, such as the line of
    // a terminator that it leaves out.
    if (!(await this.#tryCut("erase", []))) {
      this.#generic = true;
      await this.#tryCut("erase", []);
    }
    // Coarse cuts at every depth come before fine ones at any: a function can go only once the
    // calls of it have.
    for (let maxChunks = FEW_CHUNKS; ;) {
      const before = this.#best;
      for (const kind of CUT_KINDS)
        for (let level = 0; level < candidatesFor(kind, this.#best.outline).length; level++)
          await this.#cutLevel(kind, level, maxChunks);
      await this.#dropPatterns();
      if (this.#best !== before) continue;
      const levels = CUT_KINDS.flatMap((kind) => candidatesFor(kind, before.outline));
      if (levels.every(({ length }) => length <= maxChunks)) return;
      maxChunks *= FEW_CHUNKS;
    }
  }
}

/**
 * Cuts a Scenario down to a small one that still verifies and still shows the same hazard, failed
 * check, endless rewrite or difference. Rejects with Cancelled only before its first run is over.
 */
export async function shrink(
  scenario: Scenario,
  options: ShrinkOptions,
): Promise<Shrunk | { refusal: string }> {
  const search = new Search(options);
  const refusal = await search.start({ scenario, compare: options.compare });
  if (refusal) return { refusal };
  try {
    await search.run();
    return search.report(false);
  } catch (error) {
    if (error instanceof Cancelled) return search.report(true);
    throw error;
  }
}
