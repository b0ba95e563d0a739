import { useMemo } from "preact/hooks";
import { isError } from "../../../scenario/index.js";
import { ComparisonBanner } from "../../debugger/index.js";
import { comparePipelines } from "../../model/index.js";
import type { Run, Side } from "../../state/index.js";
import { PassesDetail } from "./PassesDetail.js";
import { StepTree } from "./StepTree.js";

interface Props {
  run: Run;
  side: Side;
  difference?: number;
  /** Side A, for side B to be set against. */
  rival?: Run;
}

function Panes({ run, side, difference, rival }: Props) {
  const { outline, passes, problems } = run.trace;
  if (!outline || !passes) return null;
  const failure = problems.find(isError)?.step;
  return (
    <>
      <StepTree
        side={side}
        outline={outline}
        trace={passes}
        failure={failure}
        difference={difference}
      />
      <PassesDetail run={run} side={side} trace={passes} rival={rival?.trace.passes} />
    </>
  );
}

export function PassesResults({ runs: [own, other] }: { runs: Run[] }) {
  const [first, second] = [own?.trace.passes, other?.trace.passes];
  const comparison = useMemo(
    () => first && second && comparePipelines([first, second]),
    [first, second],
  );
  if (!own) return null;
  return (
    <>
      {comparison && <ComparisonBanner {...comparison} />}
      <div class={other ? "split even stacked" : "split even"}>
        <Panes run={own} side={0} difference={comparison?.rows?.[0]} />
        {other && <Panes run={other} side={1} difference={comparison?.rows?.[1]} rival={own} />}
      </div>
    </>
  );
}
