import {
  createCallbacks,
  PDLModule,
  RewritePatternSet,
  type bindings,
  type Context,
} from "../mlir/index.js";
import { loadIncludes } from "../mlir/load.js";
import { PLAIN, problemsOf, type Document } from "./document.js";
import { createSandbox } from "./sandbox/index.js";
import { NO_LIMIT, type PatternFile, type RewriteSettings } from "./schema.js";
import {
  adviceNote,
  problemOf,
  type Listing,
  type LogEntry,
  type Problem,
  type Trace,
} from "./trace.js";

/** A script that fails after this many may only have run out of its allowance of work. */
const MANY_HITS = 1000;

interface Attempt {
  /** Absent when the driver was never called. */
  trace?: bindings.RewriteTrace;
  after?: Listing;
  problems: Problem[];
  logs: LogEntry[];
}

function toPdlFile({ name, language, source }: PatternFile): bindings.PdlFile {
  return (
    language === "pdll" ? PDLModule.fromPDLL(source, name) : new PDLModule(source, name)
  ).snapshot().file;
}

async function drive(
  document: Document,
  context: Context,
  settings: RewriteSettings,
  replay?: bindings.IndexRange,
): Promise<Attempt> {
  const files = settings.patterns.filter(({ enabled }) => enabled);
  const scripts = files.filter(({ language }) => language === "js");
  if (files.some(({ source }) => source.includes("#include"))) await loadIncludes();
  const attempt: Attempt = { problems: [], logs: [] };
  const sandbox =
    scripts.length > 0 ? await createSandbox(document, context, attempt.logs) : undefined;

  const refused = problemsOf(() => {
    const root = context.call((session) => session.findRoot(settings.root));
    const { sources, onPattern, onNative, onNotice, rethrow } =
      sandbox?.loadPatterns(scripts) ?? createCallbacks(context, new RewritePatternSet().freeze());
    const patterns = {
      hosted: sources.hosted,
      // The scripts' files come first, because their callbacks know them by index.
      files: [
        ...sources.files,
        ...files.filter(({ language }) => language !== "js").map(toPdlFile),
      ],
      canonicalize: settings.canonicalize || sources.canonicalize,
      disabled: settings.disabled,
    };
    const request = {
      root,
      patterns,
      options: { ...settings, trace: true, replay },
      hasListener: false,
    };
    attempt.trace = context.call((session) =>
      session.rewrite(request, onPattern, onNative, onNotice),
    );
    if (!replay) attempt.after = context.call((session) => session.list(PLAIN));
    // A hazard also reaches a script as an exception; the driver's account has the step.
    if (attempt.trace.problem) attempt.problems.push(attempt.trace.problem);
    else rethrow();
  });
  attempt.problems.push(...(sandbox?.finish(refused) ?? refused));
  return attempt;
}

/** Runs the rewrite on a parse of its own. With `replay`, it prints the IR around those steps. */
export async function attemptRewrite(
  document: Document,
  settings: RewriteSettings,
  replay?: bindings.IndexRange,
): Promise<Attempt> {
  const context = document.parseAgain();
  try {
    return await drive(document, context, settings, replay);
  } finally {
    context.dispose();
  }
}

/** Whether more iterations would have helped can only be learnt by allowing them. */
async function diagnose(
  document: Document,
  settings: RewriteSettings,
): Promise<{ ending: bindings.RewriteTrace["ending"]; problem: Problem }> {
  const { maxIterations, maxRewrites } = settings;
  const limits = `${maxIterations} iteration${maxIterations === 1 ? "" : "s"}${maxRewrites === NO_LIMIT ? "" : ` of at most ${maxRewrites} rewrite(s)`}`;
  const unlimited = { ...settings, maxIterations: NO_LIMIT, maxRewrites: NO_LIMIT, check: false };
  const { trace } = await attemptRewrite(document, unlimited);
  if (trace?.problem?.kind === "convergence") {
    const note = adviceNote(
      `the driver gave up after ${limits}; this was found by running it again without limits`,
    );
    return {
      ending: trace.ending,
      problem: { ...trace.problem, notes: [...trace.problem.notes, note] },
    };
  }
  const notes = [
    adviceNote("the driver has converged only once a whole iteration changes nothing"),
  ];
  const outlook =
    trace?.ending === "converged"
      ? `: too few iterations; without limits it converges in ${trace.iterationCount}`
      : "";
  return {
    ending: "out-of-iterations",
    problem: problemOf("convergence", `the rewrite did not converge in ${limits}${outlook}`, {
      notes,
    }),
  };
}

function advise(
  document: Document,
  settings: RewriteSettings,
  catalogue: bindings.PatternInfo[],
): Problem[] {
  const advice: string[] = [];
  const unknown = document.parsed?.outline.unregisteredNames ?? [];
  if (unknown.length > 0) {
    const names = `${unknown.slice(0, 5).join(", ")}${unknown.length > 5 ? ` and ${unknown.length - 5} more` : ""}`;
    advice.push(
      `the traits of ${names} are unknown here, so MLIR does not fold them, erase them as dead or keep constants inside them; a compiler that has their dialect may do more`,
    );
  }
  if (settings.driver === "walk" && !catalogue.some(({ enabled }) => enabled)) {
    advice.push(
      "there are no patterns, and the walk driver does nothing else: it does not fold or remove dead code",
    );
  }
  for (const name of settings.disabled.filter(
    (off) => !catalogue.some((pattern) => pattern.name === off),
  )) {
    advice.push(`'${name}' is switched off, but no pattern of this run has that name`);
  }
  return advice.map((message) => problemOf("advice", message, { severity: "note" }));
}

export async function runRewrite(
  document: Document,
  settings: RewriteSettings,
): Promise<Pick<Trace, "rewrite" | "problems" | "logs">> {
  const { trace, after, problems, logs } = await attemptRewrite(document, settings);
  if (!trace || !after || trace.iterationCount === 0) return { problems, logs };

  const [busiest] = trace.catalogue.toSorted((left, right) => right.hits - left.hits);
  if (busiest && busiest.hits > MANY_HITS) {
    const note = `pattern '${busiest.name}' had applied ${busiest.hits} times by then: it may be the driver that never ends`;
    problems.find(({ kind }) => kind === "script")?.notes.push(adviceNote(note));
  }

  let { ending } = trace;
  if (ending === "out-of-iterations") {
    const diagnosis = await diagnose(document, settings);
    ending = diagnosis.ending;
    problems.push(diagnosis.problem);
  }
  problems.push(...advise(document, settings, trace.catalogue));
  const converged = ending === "converged" || ending === "walked";
  return {
    rewrite: { ...trace, ending, converged, before: document.listing, after },
    problems,
    logs,
  };
}
