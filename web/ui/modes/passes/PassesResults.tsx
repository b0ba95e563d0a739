import { useMemo } from "preact/hooks";
import { isError } from "../../../scenario/index.js";
import { ResultPanes } from "../../debugger/index.js";
import { comparePipelines } from "../../model/index.js";
import { activeSide, stepFilter, type Run, type Side } from "../../state/index.js";
import { PassesDetail } from "./PassesDetail.js";
import { StepTree } from "./StepTree.js";

export function PassesResults({ runs }: { runs: Run[] }) {
  const [first, second] = runs.map(({ trace }) => trace.passes);
  const comparison = useMemo(
    () => first && second && comparePipelines([first, second]),
    [first, second],
  );
  const filter = stepFilter.value;
  const tree = ({ trace: { outline, passes, problems }, reading }: Run, side: Side) =>
    outline &&
    passes && (
      <StepTree
        side={side}
        outline={outline}
        trace={passes}
        found={reading?.list?.(filter)}
        failure={problems.find(isError)?.step}
        difference={comparison?.rows?.[side]}
      />
    );
  const run = runs[activeSide.value];
  const results = first && second && [first.after, second.after];
  const detail = run?.trace.passes && (
    <PassesDetail run={run} trace={run.trace.passes} results={results} />
  );
  return <ResultPanes runs={runs} comparison={comparison} list={tree} detail={detail} />;
}
