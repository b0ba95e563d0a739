import { pipelines, stepAt, type Trace } from "../../../scenario/index.js";
import { describePipelineEnding, verdictOf } from "../../model/index.js";

export function PassesSummary({ trace: { outline, passes } }: { trace: Trace }) {
  if (!outline || !passes) return null;
  const rows = pipelines.rowsOfKind(passes, "pass");
  return (
    <>
      <p class="label">
        Passes{" "}
        <span class={`tag ${passes.succeeded ? "" : "error"}`}>
          {describePipelineEnding(passes)}
        </span>
      </p>
      {rows.length === 0 ? (
        <p class="strip">No pass ran.</p>
      ) : (
        <ol class="steps" aria-label="Steps">
          {rows.map((row) => (
            <li>
              {pipelines.describeStep(passes, row)}{" "}
              <span class="aside">{verdictOf(stepAt(outline, passes, row))}</span>
            </li>
          ))}
        </ol>
      )}
    </>
  );
}
