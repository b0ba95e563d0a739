import { useMemo } from "preact/hooks";
import { ComparisonBanner } from "../../debugger/index.js";
import { compareRewrites } from "../../model/index.js";
import type { Run, Side } from "../../state/index.js";
import { RewriteDetail } from "./RewriteDetail.js";
import { Timeline } from "./Timeline.js";

function Panes({ run, side, difference }: { run: Run; side: Side; difference?: number }) {
  const { outline, rewrite, logs } = run.trace;
  if (!outline || !rewrite) return null;
  return (
    <>
      <Timeline
        side={side}
        outline={outline}
        rewrite={rewrite}
        logs={logs}
        difference={difference}
      />
      <RewriteDetail run={run} side={side} rewrite={rewrite} />
    </>
  );
}

function compare(own?: Run, other?: Run) {
  const { outline, rewrite } = own?.trace ?? {};
  if (!own || !outline || !rewrite || !other?.trace.rewrite) return undefined;
  return compareRewrites(
    outline,
    [rewrite, other.trace.rewrite],
    [own.scenario.rewrite, other.scenario.rewrite],
  );
}

export function RewriteResults({ runs: [own, other] }: { runs: Run[] }) {
  const comparison = useMemo(() => compare(own, other), [own, other]);
  if (!own) return null;
  return (
    <>
      {comparison && <ComparisonBanner {...comparison} />}
      <div class={other ? "split even stacked" : "split"}>
        <Panes run={own} side={0} difference={comparison?.rows?.[0]} />
        {other && <Panes run={other} side={1} difference={comparison?.rows?.[1]} />}
      </div>
    </>
  );
}
