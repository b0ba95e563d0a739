import { listAppliedSteps } from "../../lessons/index.js";
import { isError, type RewriteTrace, type Trace } from "../../scenario/index.js";
import { describeEnding, describeStep, plural } from "../model/index.js";
import { VisitList } from "../walk/index.js";
import { ProblemList } from "../widgets/index.js";
import { Code } from "./highlight.js";

const MAX_STEPS = 8;

function Steps({ trace, rewrite }: { trace: Trace; rewrite: RewriteTrace }) {
  const steps = listAppliedSteps(trace);
  return (
    <>
      <p class="label">
        Steps{" "}
        <span class={`tag ${rewrite.converged ? "" : "error"}`}>{describeEnding(rewrite)}</span>
      </p>
      {steps.length === 0 ? (
        <p class="strip">Nothing was applied.</p>
      ) : (
        <ol class="steps" aria-label="Steps">
          {steps.slice(0, MAX_STEPS).map((step) => (
            <li>
              {describeStep(step)}{" "}
              {rewrite.iterationCount > 1 && <span class="aside">iteration {step.iteration}</span>}
            </li>
          ))}
        </ol>
      )}
      {steps.length > MAX_STEPS && (
        <p class="strip aside">and {plural(steps.length - MAX_STEPS, "more step")}</p>
      )}
    </>
  );
}

interface Props {
  trace: Trace;
  /** The visit at which the reader's order parts from MLIR's. */
  parting?: number;
}

/** What the engine did and said. */
export function Outcome({ trace, parting }: Props) {
  const { outline, walk, rewrite, problems, logs } = trace;
  const after = walk?.ir ?? rewrite?.after.text;
  const isStopped = problems.some(isError);
  return (
    <>
      <ProblemList problems={problems} />
      {outline && walk && (
        <>
          <p class="label">
            {plural(walk.nodes.length, "visit")}
            <span class="tag">{isStopped ? "Stopped" : `The walk returns ${walk.result}`}</span>
          </p>
          <VisitList outline={outline} walk={walk} difference={parting} />
        </>
      )}
      {rewrite && <Steps trace={trace} rewrite={rewrite} />}
      {logs.length > 0 && (
        <>
          <p class="label">Printed</p>
          <p class="strip log">{logs.map(({ message }) => message).join("\n")}</p>
        </>
      )}
      {after !== undefined && (
        <>
          <p class="label">The IR {isStopped ? "when it stopped" : "afterwards"}</p>
          <Code source={after} language="mlir" />
        </>
      )}
    </>
  );
}
