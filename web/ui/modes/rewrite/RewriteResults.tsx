import { useMemo } from "preact/hooks";
import { ResultPanes } from "../../debugger/index.js";
import { compareRewrites } from "../../model/index.js";
import { stepFilter, type Run, type Side } from "../../state/index.js";
import { RewriteDetail } from "./RewriteDetail.js";
import { Timeline } from "./Timeline.js";

function compare(own?: Run, other?: Run) {
  const { outline, rewrite } = own?.trace ?? {};
  if (!own || !outline || !rewrite || !other?.trace.rewrite) return undefined;
  return compareRewrites(
    outline,
    [rewrite, other.trace.rewrite],
    [own.scenario.rewrite, other.scenario.rewrite],
  );
}

export function RewriteResults({ runs }: { runs: Run[] }) {
  const comparison = useMemo(() => compare(...runs), [runs]);
  const filter = stepFilter.value;
  const timeline = ({ trace: { outline, rewrite, logs }, reading }: Run, side: Side) => {
    const list = reading?.list?.(filter);
    if (!outline || !rewrite || !list) return null;
    const difference = comparison?.rows?.[side];
    return <Timeline {...{ side, outline, rewrite, list, logs, difference }} />;
  };
  return (
    <ResultPanes
      runs={runs}
      comparison={comparison}
      list={timeline}
      detail={<RewriteDetail runs={runs} />}
    />
  );
}
