import { createBirpc } from "birpc";
import { enter, wholeEngine } from "../mlir/index.js";
import { loadEngine } from "../mlir/load.js";
import {
  bytecodeToText,
  loadExports,
  loadShrinking,
  Runner,
  type Input,
  type ProgramFormat,
} from "../scenario/engine.js";
import type { Outline, Place, Scenario, Trace } from "../scenario/index.js";
import type { Cut, Specimen } from "../scenario/shrink/index.js";
import type { Channel, Sent } from "./protocol.js";

function createApi() {
  const runner = new Runner();
  let text = "";
  let sentOutline: Outline | undefined;
  const whole = <T extends Input>(sent: Sent<T>) =>
    ({ ...sent, ir: (text = sent.ir ?? text) }) as T;
  return {
    start: (engine?: WebAssembly.Module) => loadEngine(engine),
    async run(scenario: Sent<Scenario>): Promise<Trace & { hasSameOutline: boolean }> {
      const { outline, ...trace } = await runner.run(whole(scenario));
      const hasSameOutline = outline === sentOutline;
      sentOutline = outline;
      return { ...trace, hasSameOutline, ...(!hasSameOutline && { outline }) };
    },
    print: (input: Sent<Input>, options: Parameters<Runner["print"]>[1]) =>
      runner.print(whole(input), options),
    replayStep: (scenario: Sent<Scenario>, step: number) =>
      runner.replayStep(whole(scenario), step),
    findReferences: (input: Sent<Input>, place: Place) =>
      runner.findReferences(whole(input), place),
    describeOperation: (input: Sent<Input>, node: number) =>
      runner.describeOperation(whole(input), node),
    exportProgram: async (scenario: Sent<Scenario>, format: ProgramFormat, link: string) =>
      (await loadExports()).exportProgram(runner, whole(scenario), format, link),
    exportSnippets: async (scenario: Sent<Scenario>) =>
      (await loadExports()).exportSnippets(runner, whole(scenario)),
    applyCut: async (specimen: Specimen, cut: Cut) =>
      (await loadShrinking()).applyCut(runner, specimen, cut),
    bytecodeToText,
    listCapabilities: () => enter(wholeEngine(), () => wholeEngine().listCapabilities()),
    getBytesInUse: () => wholeEngine().getBytesInUse(),
  };
}

export type WorkerApi = ReturnType<typeof createApi>;

/** The columns of a run, which the worker has no more use for. */
function transferables(message: unknown): ArrayBuffer[] {
  const { walk, rewrite } = (message as { r?: Partial<Trace> }).r ?? {};
  return Object.values({ ...walk, ...rewrite })
    .filter((column) => column instanceof Int32Array)
    .map(({ buffer }) => buffer as ArrayBuffer);
}

export function serve(channel: Channel): void {
  createBirpc<object, WorkerApi>(createApi(), {
    post: (message: unknown) => channel.post(message, transferables(message)),
    on: channel.onMessage,
  });
}
