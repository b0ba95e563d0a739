import type { bindings } from "../mlir/index.js";
import { hideIncludes, loadIncludes } from "../mlir/load.js";
import { dialectsInUse, prepareDialects } from "./dialects.js";
import { Document, type Input } from "./document.js";
import type { ReplayPlan } from "./replay-plan.js";
import { engineModeOf, type Job } from "./modes/engine.js";
import { findConflict, modeOf } from "./modes/index.js";
import { closeLog, readLog } from "./modes/log/run.js";
import { Replays } from "./replays.js";
import type { SandboxMaker } from "./sandbox/sandbox.js";
import type { ModeName, Scenario } from "./schema.js";
import {
  createTrace,
  isError,
  problemOf,
  type Place,
  type Problem,
  type StepListings,
  type Trace,
} from "./trace.js";
import { Watch } from "./watch.js";

/**
 * Loads MLIR's `.td` files if a pattern file or a script may include them, and otherwise hides
 * them. They are large, so they are not fetched for every run, and a run must not depend on what an
 * earlier one fetched.
 */
async function offerIncludes(scenario: Scenario): Promise<void> {
  const mayInclude = modeOf(scenario.mode)
    .sourceFiles(scenario[scenario.mode])
    .some(({ language, source }) => (language === "js" ? /PDLL|include/ : /include/).test(source));
  if (mayInclude) await loadIncludes();
  else hideIncludes();
}

/** Runs Scenarios, one at a time, and keeps the latest text parsed. The engine must be loaded. */
export class Runner {
  /**
   * The Watch follows the call that is being made. A caller that can survive a failure sets a new
   * one for each call.
   */
  watch = new Watch();
  #document: Document | undefined;
  #replay: { key: string; replays: Replays } | undefined;

  readonly #makeSandbox: SandboxMaker | undefined;

  /** Without `makeSandbox`, a Runner cannot run scripts. */
  constructor(makeSandbox?: SandboxMaker) {
    this.#makeSandbox = makeSandbox;
  }

  #jobOf<Mode extends ModeName>(document: Document, settings: Scenario[Mode]): Job<Mode> {
    const createSandbox: Job<Mode>["createSandbox"] = ({ context }, logs) => {
      if (!this.#makeSandbox) throw new Error("Scripts run only behind the wall.");
      return this.#makeSandbox(context, document.parsed?.outline.lines.length ?? 0, logs);
    };
    return { document, settings, watch: this.watch, createSandbox };
  }

  open(input: Input): Document {
    const open = this.#document;
    const isUnread = this.watch.precautions.skip === "parser";
    if (
      open?.input.ir === input.ir &&
      open.input.piece === input.piece &&
      open.dialects === dialectsInUse() &&
      open.isUnread === isUnread
    )
      return open;
    this.dispose();
    return (this.#document = new Document(input, this.watch));
  }

  /** Returns the failure that made this call a repeat, with what the repeat has learnt of it. */
  #failure(verify: boolean, { notes = [], ...details }: Partial<Problem> = {}): Problem[] {
    const { problem, stopAt, skip, listings } = this.watch.precautions;
    if (!problem) return [];
    // A printer of a custom form may take for granted what the verifier was not allowed to check.
    const isExcused = !verify && listings === "generic" && stopAt === undefined && !skip;
    const severity = isExcused ? "warning" : problem.severity;
    return [{ ...problem, ...details, severity, notes: [...notes, ...problem.notes] }];
  }

  /** Runs a Scenario. The same Scenario always gives the same Trace. */
  async run(scenario: Scenario): Promise<Trace> {
    const { watch } = this;
    const { mode } = scenario;
    if (mode === "log") return readLog(scenario.ir);
    closeLog();
    await prepareDialects(scenario.dialects);
    const settings = scenario[mode];
    const document = this.open(scenario);
    const { parsed, setAside, pieces } = document;
    const conflict = findConflict(scenario);
    const problems = [
      ...document.problems(settings.verify, watch),
      ...(conflict ? [problemOf("usage", conflict)] : []),
    ];
    const base = { setAside, pieces, outline: parsed?.outline, logs: [] };
    if (!parsed || watch.precautions.skip || problems.some(isError))
      return createTrace(mode, { ...base, problems: [...problems, ...this.#failure(true)] });

    await offerIncludes(scenario);
    const ran = await engineModeOf(mode).run(this.#jobOf(document, settings));
    // What MLIR reported before it failed comes first, as it is often the cause.
    const { reported = [] } = watch.precautions;
    const isReported = (problem: Problem) =>
      reported.some(({ message }) => problem.message.includes(message));
    const lost = reported.filter(
      ({ message }) => !ran.problems.some((kept) => kept.message.includes(message)),
    );
    problems.push(
      ...ran.problems.filter(isReported),
      ...lost,
      ...this.#failure(settings.verify, ran.halt),
      ...ran.problems.filter((problem) => !isReported(problem)),
    );
    return createTrace(mode, { ...base, problems, logs: ran.logs }, ran.result);
  }

  /** Returns the IR as `mlir-opt` prints it. There is no text if there is an error. */
  print(
    input: Input,
    { generic = false, verify = true } = {},
  ): Pick<Trace, "problems" | "setAside"> & { text?: string } {
    const { watch } = this;
    const document = this.open(input);
    const problems = [...document.problems(verify, watch), ...this.#failure(verify)];
    const module = problems.some(isError) ? undefined : document.parsed?.module;
    const policy = watch.policy(verify);
    module?.setPolicy(policy);
    const printGenericOpForm = generic || policy.listings !== "custom";
    const text = module?.operation.getAsm({ printGenericOpForm });
    return { text, problems, setAside: document.setAside };
  }

  /**
   * Returns the IR around `step`, counted from 0, by running again up to it. Keeping the IR of
   * every step would take quadratic memory. With a local `plan`, it may be only the step's function.
   */
  async replayStep(
    scenario: Scenario,
    step: number,
    plan?: ReplayPlan,
  ): Promise<StepListings | undefined> {
    const { watch } = this;
    const { mode } = scenario;
    if (mode === "log") return undefined;
    const settings = scenario[mode];
    const { replay } = engineModeOf(mode);
    const document = this.open(scenario);
    if (!document.parsed || !replay) return undefined;
    const key = JSON.stringify([mode, settings, watch.precautions.stopAt]);
    if (this.#replay?.key !== key) {
      const { length } = document.list(settings.verify, watch).text;
      this.#replay = { key, replays: new Replays(length) };
    }
    const runAgain = async (request: bindings.ReplayRequest) => {
      await offerIncludes(scenario);
      return replay(this.#jobOf(document, settings), request);
    };
    return this.#replay.replays.around(step, runAgain, plan);
  }

  /** Returns the definition of what is named at `place`, followed by its uses. */
  findReferences(input: Input, place: Place): bindings.Span[] {
    return this.open(input).parsed?.module.findReferences(place) ?? [];
  }

  /** Returns each of these nodes of the Outline as MLIR prints it by itself. */
  printNodes(input: Input, nodes: Int32Array, verify: boolean): string[] {
    const { module, outline } = this.open(input).parsed ?? {};
    module?.setPolicy(this.watch.policy(verify));
    const isKnown = (node: number) => node < (outline?.parents.length ?? 0);
    return Array.from(nodes, (node) => (isKnown(node) ? String(module?.nodeAt(node)) : ""));
  }

  /** Returns the traits and interfaces of an operation of the Outline. */
  describeOperation(input: Input, node: number): bindings.OperationFacts | undefined {
    return this.open(input).parsed?.module.factsOf(node);
  }

  dispose(): void {
    this.#document?.dispose();
    this.#document = this.#replay = undefined;
  }
}
