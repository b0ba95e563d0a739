import { stepAt, type Trace } from "../../../scenario/index.js";
import { describeEnding, describeStep, effectiveSteps, plural } from "../../model/index.js";

const MAX_STEPS = 8;

export function RewriteSummary({ trace: { outline, rewrite } }: { trace: Trace }) {
  if (!outline || !rewrite) return null;
  const rows = effectiveSteps(rewrite);
  const steps = Array.from(rows.subarray(0, MAX_STEPS), (row) => stepAt(outline, rewrite, row));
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
          {steps.map((step) => (
            <li>
              {describeStep(step)}{" "}
              {rewrite.iterationCount > 1 && <span class="aside">iteration {step.iteration}</span>}
            </li>
          ))}
        </ol>
      )}
      {rows.length > MAX_STEPS && (
        <p class="strip aside">and {plural(rows.length - MAX_STEPS, "more step")}</p>
      )}
    </>
  );
}
