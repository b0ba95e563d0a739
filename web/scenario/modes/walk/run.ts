import type { bindings, TracedModule } from "../../../mlir/index.js";
import { problemsOf } from "../../document.js";
import { checkScriptEncoding } from "../../encoding.js";
import { cell, isError, type LogEntry, type Problem, type WalkTrace } from "../../trace.js";
import type { Job, Ran } from "../engine.js";
import type { Traversal } from "./settings.js";

function toRules(
  { unit, order, iterator, stages, noGraphRegions, filter, skip, interrupt }: Traversal,
  erase = "",
): bindings.Rules {
  return {
    traversal: { unit, order, iterator, stages, noGraphRegions },
    filter,
    skip,
    interrupt,
    erase,
  };
}

function overallResult({
  walkDepths,
  walkResults,
}: Omit<bindings.WalkTrace, "notes">): WalkTrace["result"] {
  const last = walkDepths.lastIndexOf(0);
  return last < 0 ? "advance" : cell(walkResults, last);
}

/** Returns what the walk left behind, if that is not what it found. */
function changedIr(
  job: Job<"walk">,
  module: TracedModule,
  problems: Problem[],
): string | undefined {
  const { document, settings, watch } = job;
  const invalid = settings.verify && watch.mayGoOn() ? module.verify().find(isError) : undefined;
  if (invalid) {
    const message = `after the walk, the IR does not verify: ${invalid.message}`;
    problems.push({ ...invalid, severity: "warning", message });
  }
  const { text } = module.list();
  return text === document.list(settings.verify, watch).text ? undefined : text;
}

async function walkOn(
  job: Job<"walk">,
  module: TracedModule,
  mutates: boolean,
): Promise<Ran<"walk">> {
  const { settings } = job;
  const { script, range, inner } = settings;
  const logs: LogEntry[] = [];
  const sandbox = script && (await job.createSandbox(module, logs));
  let problems: Problem[] = [];
  const { notes, ...recorded } = module.recordWalks(() => {
    problems = problemsOf(() => {
      const root = module.find(settings.root);
      if (sandbox) sandbox.runWalkScript(script, root);
      else
        module.walkWithRules(
          root,
          toRules(settings, settings.erase),
          range,
          inner && toRules(inner),
        );
    });
  });
  problems = sandbox?.finish(problems) ?? problems;
  if (problems.length > 0 && recorded.walkRoots.length === 0) return { problems, logs };

  const step = recorded.results.codes.lastIndexOf(recorded.results.names.indexOf("stopped"));
  const stoppedAt = step >= 0 ? { step } : {};
  problems = [...problems.map((problem) => ({ ...problem, ...stoppedAt })), ...notes];
  const ir = mutates ? changedIr(job, module, problems) : undefined;
  const newNodes = Object.fromEntries(recorded.newNodes.map((node) => [node.id, node]));
  return {
    result: {
      ...recorded,
      newNodes,
      result: overallResult(recorded),
      ...(ir !== undefined && { ir }),
    },
    problems,
    logs,
    halt: { ...stoppedAt, ...(script && { source: script.name }) },
  };
}

export async function runWalk(job: Job<"walk">): Promise<Ran<"walk">> {
  const { document, settings, watch } = job;
  const unreadable = settings.script ? checkScriptEncoding(settings.script) : [];
  if (unreadable.length > 0) return { problems: unreadable, logs: [] };
  const mutates = settings.script !== undefined || settings.erase.trim() !== "";
  if (!mutates && document.parsed) return walkOn(job, document.parsed.module, false);

  // The input is printed first, so that the run has the same ticks whether or not its listing was
  // cached.
  document.list(settings.verify, watch);
  const module = document.parseAgain(settings.verify, watch);
  const ran = await watch.run(() => walkOn(job, module, true));
  module.dispose();
  return ran;
}
