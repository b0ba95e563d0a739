import type { bindings } from "../../../mlir/index.js";
import { adviceNote, isError, problemOf, type Problem } from "../../trace.js";
import type { Job, Ran } from "../engine.js";
import { attemptRewrite } from "./attempt.js";
import { adviseOnConversion, explainConversion } from "./conversion.js";
import { explainInvalidResult, explainNoConvergence } from "./explain.js";
import { DRIVER_TABLE, namesPattern } from "./settings.js";
import { adviseOnUntried } from "./untried.js";

/** A script that fails after this many successes may only have run out of its allowance of work. */
const MANY_HITS = 1000;

function advise(
  { document, settings }: Job<"rewrite">,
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
  const { withoutPatterns } = DRIVER_TABLE[settings.driver];
  if (withoutPatterns && !catalogue.some(({ enabled }) => enabled)) advice.push(withoutPatterns);
  for (const name of settings.disabled.filter(
    (off) => !catalogue.some((pattern) => namesPattern(off, pattern)),
  )) {
    advice.push(`'${name}' is switched off, but no pattern of this run has that name`);
  }
  return advice.map((message) => problemOf("advice", message, { severity: "note" }));
}

export async function runRewrite(job: Job<"rewrite">): Promise<Ran<"rewrite">> {
  const before = job.document.list(job.settings.verify, job.watch);
  const { trace, after, invalid, logs, root = 0, ...attempt } = await attemptRewrite(job);
  const problems = attempt.problems.filter(({ kind }) => kind !== "halt");
  if (!trace || !after || trace.iterationCount === 0) return { problems, logs };

  const last = trace.outcomes.codes.lastIndexOf(trace.outcomes.names.indexOf("stopped"));
  const stoppedAt = last >= 0 ? { step: last } : {};
  for (const problem of problems) Object.assign(problem, stoppedAt);
  const [busiest] = trace.catalogue.toSorted((left, right) => right.hits - left.hits);
  if (busiest && busiest.hits > MANY_HITS) {
    const note = `pattern '${busiest.name}' had applied ${busiest.hits} times by then: it may be the driver that never ends`;
    problems.find(({ kind }) => kind === "script")?.notes.push(adviceNote(note));
  }

  let { ending } = trace;
  const hasEnded = !problems.some(isError) && ending !== "stopped";
  if (ending === "out-of-iterations") {
    const explanation = await explainNoConvergence(job);
    ending = explanation.ending;
    problems.push(explanation.problem);
  }
  // Between the steps of a conversion the IR is not meant to verify, so none of them can be blamed.
  if (invalid && hasEnded && ending === "converted") {
    const message = `the IR does not verify after the conversion: ${invalid.message}`;
    problems.push({ ...invalid, message, remedy: "no-verify" });
  } else if (invalid && hasEnded) problems.push(await explainInvalidResult(job, trace, invalid));
  problems.push(...advise(job, trace.catalogue));

  const halt = trace.problem?.kind === "halt" && {
    ...stoppedAt,
    place: trace.problem.place,
    notes: [
      adviceNote(`this is step ${last + 1}; the IR is shown as it was just before`),
      ...(invalid
        ? [{ message: `that IR does not verify: ${invalid.message}`, place: invalid.place }]
        : []),
    ],
  };
  const converged = ending === "converged" || ending === "walked" || ending === "converted";
  const result = { ...trace, ending, converged, root, before, after };
  const outline = job.document.parsed?.outline;
  if (outline && converged) problems.push(...adviseOnUntried(outline, result));
  if (outline && ending === "converted") problems.push(...adviseOnConversion(outline, result));
  if (outline && problems[0] && ending === "not-legalized")
    problems[0] = explainConversion(outline, result, problems[0]);
  return {
    result,
    problems,
    logs,
    ...(halt && { halt }),
  };
}

export async function replayRewrite(job: Job<"rewrite">, replay: bindings.ReplayRequest) {
  return (await attemptRewrite(job, { replay })).trace?.snapshots;
}
