import type { bindings } from "../mlir/index.js";
import { findConflict } from "./conflicts.js";
import { Document, PLAIN, type Input } from "./document.js";
import { attemptRewrite, runRewrite } from "./run-rewrite.js";
import { runWalk } from "./run-walk.js";
import type { Scenario } from "./schema.js";
import {
  isError,
  problemOf,
  type Listing,
  type Place,
  type StepListings,
  type Trace,
} from "./trace.js";

/** How much printed IR one replay keeps for the steps around the one asked for. */
const REPLAY_BYTES = 2 ** 22;
const MAX_REPLAY_STEPS = 200;

/** Runs Scenarios, one at a time, and keeps the latest text parsed. The engine must be loaded. */
export class Runner {
  #document: Document | undefined;
  #replay: { settings: string; begin: number; listings: Listing[] } | undefined;

  open(input: Input): Document {
    const open = this.#document;
    if (open?.input.ir === input.ir && open.input.piece === input.piece) return open;
    this.dispose();
    return (this.#document = new Document(input));
  }

  /** The same Scenario always gives the same Trace. */
  async run(scenario: Scenario): Promise<Trace> {
    const document = this.open(scenario);
    const { parsed, setAside, pieces } = document;
    const conflict = findConflict(scenario);
    const problems = [
      ...document.problems(scenario[scenario.mode].verify),
      ...(conflict ? [problemOf("usage", conflict)] : []),
    ];
    const trace: Trace = { problems, setAside, pieces, outline: parsed?.outline, logs: [] };
    if (!parsed || problems.some(isError)) return trace;

    const ran =
      scenario.mode === "walk"
        ? await runWalk(document, parsed.context, scenario.walk)
        : await runRewrite(document, scenario.rewrite);
    return { ...trace, ...ran, problems: [...problems, ...ran.problems] };
  }

  /** The IR as `mlir-opt` prints it; no text if there is an error. */
  print(
    input: Input,
    { generic = false, verify = true } = {},
  ): Pick<Trace, "problems" | "setAside"> & { text?: string } {
    const document = this.open(input);
    const problems = document.problems(verify);
    const parsed = problems.some(isError) ? undefined : document.parsed;
    const text = parsed?.context.call((session) =>
      session.print(parsed.root, { ...PLAIN, generic }),
    );
    return { text, problems, setAside: document.setAside };
  }

  /** Runs the rewrite again up to `step` (from 0). Keeping the IR of every step would be quadratic. */
  async replayStep(scenario: Scenario, step: number): Promise<StepListings | undefined> {
    const document = this.open(scenario);
    if (!document.parsed) return undefined;
    const settings = JSON.stringify(scenario.rewrite);
    const lookUp = () => {
      const { begin = 0, listings = [] } = this.#replay?.settings === settings ? this.#replay : {};
      const [before, after] = [listings[step - begin], listings[step - begin + 1]];
      return before && after && { before, after };
    };
    if (lookUp()) return lookUp();

    const reach =
      Math.min(MAX_REPLAY_STEPS, Math.floor(REPLAY_BYTES / (document.listing.text.length + 1))) >>
      1;
    const begin = Math.max(0, step - reach);
    const { trace } = await attemptRewrite(document, scenario.rewrite, {
      begin,
      end: step + reach + 1,
    });
    let latest = document.listing;
    const listings = (trace?.snapshots ?? []).map(
      (listing) => (latest = listing.text ? listing : latest),
    );
    this.#replay = { settings, begin, listings };
    return lookUp();
  }

  /** The definition of what is named at `place`, followed by its uses. */
  findReferences(input: Input, place: Place): bindings.Span[] {
    return this.open(input).parsed?.context.call((session) => session.findReferences(place)) ?? [];
  }

  /** The traits and interfaces of an operation of the Outline. */
  describeOperation(input: Input, node: number): bindings.OperationFacts | undefined {
    return this.open(input).parsed?.context.call((session) => session.factsOf(node));
  }

  dispose(): void {
    this.#document?.dispose();
    this.#document = this.#replay = undefined;
  }
}
