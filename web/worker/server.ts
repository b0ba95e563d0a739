import { createBirpc } from "birpc";
import createCore from "../../build/wasm/core.js";
import { getBytesInUse, listCapabilities } from "../mlir/index.js";
import { investigate, loadEngine } from "../mlir/load.js";
import {
  bytecodeToText,
  listLibrary,
  listPasses,
  loadExports,
  loadShrinking,
  openLog,
  prepareDialects,
  Runner,
  runUntraced,
  Watch,
  type Input,
  type ProgramFormat,
} from "../scenario/engine.js";
import {
  resultOf,
  type ReplayPlan,
  type Outline,
  type Place,
  type Precautions,
  type Scenario,
  type Trace,
} from "../scenario/index.js";
import type { SandboxMaker } from "../scenario/sandbox/sandbox.js";
import type { Cut, Specimen } from "../scenario/shrink/index.js";
import type { Channel, ClientApi, Sent, Supplies, Terms } from "./protocol.js";

function createCalls(runner: Runner) {
  let text = "";
  let sentOutline: Outline | undefined;
  const whole = <T extends Input>(sent: Sent<T>) =>
    ({ ...sent, ir: (text = sent.ir ?? text) }) as T;
  /** Prepares for a call that parses the text. */
  const ready = async <T extends Input>(sent: Sent<T>) => {
    const input = whole(sent);
    await prepareDialects(input.dialects);
    return input;
  };
  return {
    async run(scenario: Sent<Scenario>) {
      const trace = await runner.run(whole(scenario));
      const hasSameOutline = trace.outline === sentOutline;
      sentOutline = trace.outline;
      const sent: Trace = hasSameOutline ? { ...trace, outline: undefined } : trace;
      const { problem, stopAt } = runner.watch.precautions;
      return { trace: sent, hasSameOutline, learnt: { problem, stopAt } as Precautions };
    },
    print: async (input: Sent<Input>, options: Parameters<Runner["print"]>[1]) =>
      runner.print(await ready(input), options),
    replayStep: async (scenario: Sent<Scenario>, step: number, plan?: ReplayPlan) =>
      runner.replayStep(await ready(scenario), step, plan),
    findReferences: async (input: Sent<Input>, place: Place) =>
      runner.findReferences(await ready(input), place),
    describeOperation: async (input: Sent<Input>, node: number) =>
      runner.describeOperation(await ready(input), node),
    printNodes: async (input: Sent<Input>, nodes: Int32Array, verify: boolean) =>
      runner.printNodes(await ready(input), nodes, verify),
    readDump(input: Sent<Input>, dump: number) {
      const log = openLog(whole(input).ir);
      const [before, after] = log.pairOf(dump);
      return { before, after, text: log.textOf(dump) };
    },
    searchLog: (input: Sent<Input>, text: string) => openLog(whole(input).ir).search(text),
    excerptLog: (input: Sent<Input>, dumps: number[]) => openLog(whole(input).ir).excerpt(dumps),
    exportProgram: async (scenario: Sent<Scenario>, format: ProgramFormat, link: string) =>
      (await loadExports()).exportProgram(runner, whole(scenario), format, link),
    exportSnippets: async (scenario: Sent<Scenario>) =>
      (await loadExports()).exportSnippets(runner, await ready(scenario)),
    async applyCut(specimen: Specimen, cut: Cut) {
      await prepareDialects(specimen.scenario.dialects);
      return (await loadShrinking()).applyCut(runner, specimen, cut);
    },
    async runUntraced(...call: Parameters<typeof runUntraced>) {
      await prepareDialects(call[0].dialects);
      return runUntraced(...call);
    },
    async bytecodeToText(bytes: Uint8Array) {
      await prepareDialects();
      return bytecodeToText(bytes);
    },
    listCapabilities,
    listLibrary,
    listPasses,
    getBytesInUse,
  };
}

type SandboxSource = (interpreter?: ArrayBuffer) => SandboxMaker;

function createApi(tell: ClientApi, sandboxes?: SandboxSource) {
  let interpreter: ArrayBuffer | undefined;
  const runner = new Runner(sandboxes && ((...given) => sandboxes(interpreter)(...given)));
  const calls = createCalls(runner);
  const guarded = Object.entries(calls).map(([name, call]) => [
    name,
    async (...values: never[]) => {
      try {
        return await (call as (...values: never[]) => unknown)(...values);
      } catch (error) {
        const crash = await investigate(error);
        tell.failed({
          kind: "crash",
          crash,
          position: crash.mark && runner.watch.positionOf(crash.mark),
        });
        // What was thrown may hold a promise, which cannot be posted.
        // eslint-disable-next-line preserve-caught-error
        throw new Error(crash.detail);
      }
    },
  ]);
  return {
    ...(Object.fromEntries(guarded) as typeof calls),
    async start({ name, engine, ...supplies }: Supplies) {
      ({ interpreter } = supplies);
      await loadEngine({
        create: name === "core" ? createCore : (await import("../../build/wasm/full.js")).default,
        compiled: engine instanceof WebAssembly.Module ? engine : new WebAssembly.Module(engine),
        fetchIncludes: tell.fetchIncludes,
        onMark: (mark) => runner.watch.onMark(mark),
        onError: tell.reported,
      });
    },
    agree({ precautions, seconds }: Terms) {
      runner.watch = new Watch(precautions, seconds, tell.reached);
    },
  };
}

export type WorkerApi = ReturnType<typeof createApi>;

/**
 * Returns the buffers of a run's columns, which are handed over because the worker has no more use
 * for them.
 */
function transferables(message: unknown): ArrayBuffer[] {
  const trace = (message as { r?: { trace?: Trace } }).r?.trace;
  return Object.values((trace && resultOf(trace)) ?? {})
    .filter((column) => column instanceof Int32Array)
    .map(({ buffer }) => buffer as ArrayBuffer);
}

/** Answers a client's calls. Without `sandboxes`, the worker has no means to run a script. */
export function serve(channel: Channel, sandboxes?: SandboxSource): void {
  const tell: ClientApi = {
    reached: (position) => void client.reached.asEvent(position),
    reported: (problem) => void client.reported.asEvent(problem),
    failed: (failure) => void client.failed.asEvent(failure),
    fetchIncludes: () => client.fetchIncludes(),
  };
  const client = createBirpc<ClientApi, WorkerApi>(createApi(tell, sandboxes), {
    post: (message: unknown) => channel.post(message, transferables(message)),
    on: channel.onMessage,
    timeout: -1,
  });
}
