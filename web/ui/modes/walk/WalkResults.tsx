import { useMemo } from "preact/hooks";
import { isError } from "../../../scenario/index.js";
import { ComparisonBanner, SideName } from "../../debugger/index.js";
import { compareWalks, plural } from "../../model/index.js";
import {
  activeRun,
  activeSide,
  currentStep,
  goToStep,
  isEmbedded,
  type Run,
  type Side,
} from "../../state/index.js";
import { VisitList } from "./VisitList.js";
import { WalkDetail } from "./WalkDetail.js";

function VisitsPane({ run, side, difference }: { run: Run; side: Side; difference?: number }) {
  const { outline, walk, logs, problems } = run.trace;
  if (!outline || !walk) return null;
  const count = walk.nodes.length;
  const failure = problems.find(isError);
  const tone = failure ? "error" : walk.result === "advance" ? "" : walk.result;
  return (
    <div class="pane">
      <div class="pane-title">
        <SideName side={side} />
        <h2>Visits</h2>
        <span class="aside grow">{plural(count, "callback")}</span>
        <span class={`tag ${tone}`} title="The WalkResult that the walk itself returns">
          {failure
            ? `stopped by ${failure.kind === "hazard" ? "a hazard" : "an error"}`
            : `result: ${walk.result}`}
        </span>
      </div>
      {count === 0 && (
        <p class="empty">The walk made no callback. Click an operation to ask why.</p>
      )}
      <VisitList
        label={side === 0 ? "Visits" : "Compared walk"}
        outline={outline}
        walk={walk}
        logs={logs}
        difference={difference}
        step={side === activeSide.value ? currentStep.value : undefined}
        onStep={(step) => goToStep(step, side)}
      />
    </div>
  );
}

export function WalkResults({ runs: [own, other] }: { runs: Run[] }) {
  const { outline, walk } = activeRun.value?.trace ?? {};
  const comparison = useMemo(() => {
    const [first, second] = [own?.trace.walk, other?.trace.walk];
    return outline && first && second && compareWalks(outline, [first, second]);
  }, [own, other]);
  if (!own || !outline || !walk) return null;
  const difference = comparison?.rows?.[0];
  return (
    <>
      {comparison && <ComparisonBanner {...comparison} />}
      <div class={other ? "split even" : "split"}>
        <VisitsPane run={own} side={0} difference={difference} />
        {other && <VisitsPane run={other} side={1} difference={difference} />}
        {!other && !isEmbedded && <WalkDetail run={own} outline={outline} walk={walk} />}
      </div>
    </>
  );
}
