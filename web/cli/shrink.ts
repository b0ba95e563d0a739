import type { Command } from "commander";
import { modeOf, writeScenarioFile } from "../scenario/index.js";
import { Cancelled, shrink, type EngineClient, type Shrunk } from "../worker/index.js";
import { withEngine } from "./action.js";
import { EXIT, Failure } from "./failure.js";
import { timeoutFlag } from "./flags.js";
import { warn, write } from "./output.js";
import { linkTo, readShared } from "./shared.js";

function summarize({ initialOperations, operations, attempts }: Shrunk): string {
  return `from ${initialOperations} to ${operations} operations in ${attempts} attempts`;
}

function showProgress(text: string): void {
  if (!process.stderr.isTTY) return;
  process.stderr.cursorTo(0);
  process.stderr.write(text);
  process.stderr.clearLine(1);
}

async function shrinkScenario(command: Command, client: EngineClient): Promise<number> {
  const { link, base } = command.opts<{ link?: true; base: string }>();
  const { scenario, view } = await readShared(command.args[0] ?? "-");
  const { compareField } = modeOf(scenario.mode);
  const interruption = new AbortController();
  process.once("SIGINT", () => interruption.abort());
  const result = await shrink(scenario, {
    client,
    compare: view[compareField],
    signal: interruption.signal,
    onProgress(best) {
      if (best.attempts === 0) warn("note: shrinking; Ctrl-C prints the best so far");
      showProgress(`shrinking: ${summarize(best)}`);
    },
  }).catch((error: unknown) => {
    if (error instanceof Cancelled) return { refusal: "interrupted before its first run ended" };
    throw error;
  });
  showProgress("");
  if ("refusal" in result) throw new Failure(`error: cannot shrink: ${result.refusal}`);

  const compared = { [compareField]: result.compare };
  await write(
    link
      ? `${await linkTo(base, result.scenario, compared)}\n`
      : writeScenarioFile(result.scenario, compared),
  );
  warn(`note: ${result.cancelled ? "interrupted, having shrunk" : "shrunk"} ${summarize(result)}`);
  warn(`note: it still shows ${result.finding}`);
  return EXIT.ran;
}

export function addShrinkCommand(program: Command): Command {
  return program
    .command("shrink")
    .description("cut a Scenario down to a small one that shows the same failure or difference")
    .argument("<LINK|SCENARIO.json>")
    .option("--link", "print a link in place of a Scenario file")
    .addOption(timeoutFlag())
    .action(withEngine(shrinkScenario));
}
