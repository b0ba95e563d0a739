import type { bindings, Context } from "../mlir/index.js";
import { PLAIN, problemsOf, type Document } from "./document.js";
import { createSandbox } from "./sandbox/index.js";
import type { Traversal, WalkSettings } from "./schema.js";
import { cell, isError, type LogEntry, type Problem, type Trace, type WalkTrace } from "./trace.js";

function toRules(
  { unit, order, iterator, stages, filter, skip, interrupt }: Traversal,
  erase = "",
): bindings.Rules {
  return { traversal: { unit, order, iterator, stages }, filter, skip, interrupt, erase };
}

function overallResult({ walkDepths, walkResults }: bindings.WalkTrace): WalkTrace["result"] {
  const last = walkDepths.lastIndexOf(0);
  return last < 0 ? "advance" : cell(walkResults, last);
}

async function perform(
  document: Document,
  context: Context,
  settings: WalkSettings,
  logs: LogEntry[],
): Promise<Problem[]> {
  const { script, range, inner } = settings;
  let root = 0;
  const problems = problemsOf(
    () => (root = context.call((session) => session.findRoot(settings.root))),
  );
  if (problems.length > 0) return problems;
  if (script) {
    const sandbox = await createSandbox(document, context, logs);
    return sandbox.finish(problemsOf(() => sandbox.runWalkScript(script, root)));
  }
  return problemsOf(() =>
    context.call((session) =>
      session.walkWithRules(
        root,
        range,
        toRules(settings, settings.erase),
        inner && toRules(inner),
      ),
    ),
  );
}

/** What the run left behind, if that is not what it found. */
function changedIr(document: Document, context: Context, problems: Problem[]): string | undefined {
  const ir = context.call((session) => session.print(session.getRoot(), PLAIN));
  if (ir === document.listing.text) return undefined;
  const invalid = context.call((session) => session.verify(session.getRoot())).find(isError);
  if (invalid && !document.problems(true).some(isError)) {
    problems.push({
      ...invalid,
      severity: "warning",
      message: `after the walk, the IR does not verify: ${invalid.message}`,
    });
  }
  return ir;
}

export async function runWalk(
  document: Document,
  shared: Context,
  settings: WalkSettings,
): Promise<Pick<Trace, "walk" | "problems" | "logs">> {
  const mutates = settings.script !== undefined || settings.erase.trim() !== "";
  const context = mutates ? document.parseAgain() : shared;
  const logs: LogEntry[] = [];
  try {
    context.call((session) => session.startRecording());
    const problems = await perform(document, context, settings, logs);
    const recorded = context.call((session) => session.finishRecording());
    const { notes, ...columns } = recorded;
    const newNodes = Object.fromEntries(recorded.newNodes.map((node) => [node.id, node]));
    if (problems.length > 0 && recorded.walkRoots.length === 0) return { problems, logs };

    problems.push(...notes);
    const ir = mutates ? changedIr(document, context, problems) : undefined;
    return {
      walk: {
        ...columns,
        newNodes,
        result: overallResult(recorded),
        ...(ir !== undefined && { ir }),
      },
      problems,
      logs,
    };
  } finally {
    if (mutates) context.dispose();
  }
}
