import type { TracedModule } from "../../mlir/index.js";
import type { Document } from "../document.js";
import type { LogEntry } from "../trace.js";
import type { Sandbox } from "./sandbox.js";

/**
 * Makes a fresh sandbox whose scripts work on `module`. QuickJS is loaded only when one is needed.
 */
export async function createSandbox(
  document: Document,
  module: TracedModule,
  logs: LogEntry[],
): Promise<Sandbox> {
  const [{ Sandbox }, { createMachine }] = await Promise.all([
    import("./sandbox.js"),
    import("./machine.js"),
  ]);
  return new Sandbox(
    await createMachine(document.parsed?.outline.lines.length ?? 0),
    module.context,
    logs,
  );
}
