import { cell, pipelines, type StepTrace } from "../../scenario/index.js";
import { StepLink } from "./parts.js";

const { explainLegalization, failedLegalizationIn, partsOf } = pipelines;

/** Returns the legalization that failed at this step, or that made this step fail. */
function findFailure(trace: StepTrace, row: number) {
  const [kind, outcome] = [cell(trace.kinds, row), cell(trace.outcomes, row)];
  if (outcome !== "failed" && outcome !== "rolled-back") return undefined;
  if (kind === "legalization") return row;
  const driver = kind === "pass" ? partsOf(trace, row).at(-1) : row;
  return failedLegalizationIn(trace, driver ?? row);
}

/** Shows why a step of a conversion failed, and nothing for any other step. */
export function Reasons({ trace, row }: { trace: StepTrace; row: number }) {
  const failure = findFailure(trace, row);
  if (failure === undefined) return null;
  return (
    <ul aria-label="Reasons">
      {explainLegalization(trace, failure).map((reason) => (
        <li style={{ marginLeft: `${reason.depth}em` }}>
          <StepLink step={reason.step} /> {reason.message}
        </li>
      ))}
    </ul>
  );
}
