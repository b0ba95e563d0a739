import { dumps as words, type Scenario } from "../../../scenario/index.js";
import { engine, ifAnswered, openText, openWork, type ModeName } from "../../state/index.js";

const nameFor = ({ name }: Scenario, part: string) => name.replace(/(\.\w+)?$/, `-${part}`);

/** Makes a log of just these dumps the work, so that a link or a file can hold it. */
export async function keepOnly(scenario: Scenario, chosen: number[]): Promise<void> {
  const ir = await ifAnswered(engine().excerptLog(scenario, chosen));
  if (ir === undefined) return;
  const last = ir.split("IR Dump ").length - 2;
  const name = nameFor(scenario, "excerpt.log");
  openWork({ scenario: { ...scenario, ir, name }, view: { step: Math.max(0, last) } }, "own");
}

export function openDump(scenario: Scenario, index: number, ir: string, mode: ModeName): void {
  openText(ir, nameFor(scenario, `dump-${index + 1}.mlir`), mode);
}

export function runPass(scenario: Scenario, index: number, dump: words.Dump, ir: string): void {
  const passes = { ...scenario.passes, pipeline: words.pipelineOf(dump) ?? "" };
  const name = nameFor(scenario, `dump-${index + 1}-input.mlir`);
  openWork({ scenario: { ...scenario, ir, name, mode: "passes", passes }, view: {} }, "own");
}
