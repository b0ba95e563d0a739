import { useEffect } from "preact/hooks";
import type { RewriteTrace } from "../../../scenario/index.js";
import {
  ListingDiff,
  PaneTitle,
  RivalDiff,
  SideSwitch,
  StepDiff,
  useStepListings,
  useTabs,
} from "../../debugger/index.js";
import { formatNumber, stoppedAt } from "../../model/index.js";
import { activeSide, currentStep, stepRequests, type Run } from "../../state/index.js";
import { CopyButton } from "../../widgets/index.js";
import { PatternTable } from "./PatternTable.js";

/**
 * Whether the engine failed, so that the run was made again and stopped before the step that
 * failed.
 */
const isHalted = ({ trace }: Run) =>
  trace.problems.some(
    ({ kind, step }) => (kind === "engine" || kind === "timeout") && step !== undefined,
  );

function stopOf(run: Run, rewrite: RewriteTrace) {
  const step = stoppedAt(rewrite.outcomes);
  if (step === undefined) return undefined;
  const when = isHalted(run) ? "just before" : "when the run stopped, in";
  return { subject: rewrite.nodes[step], note: `The IR ${when} step ${formatNumber(step + 1)}.` };
}

export function RewriteDetail({ runs }: { runs: Run[] }) {
  const [side, step] = [activeSide.value, currentStep.value];
  const run = runs[side] as Run;
  const { outline, rewrite } = run.trace;
  const { tab, tabs, choose } = useTabs("Outcome", [
    "Result",
    step !== undefined && "This step",
    runs.length > 1 && "A to B",
    "Patterns",
  ]);
  useEffect(() => {
    if (step !== undefined) choose("This step");
  }, [step, stepRequests.value]);
  const isUnrun = isHalted(run) && !!rewrite && step === stoppedAt(rewrite.outcomes);
  const replay = useStepListings(run, isUnrun ? undefined : step);
  if (!outline || !rewrite) return null;

  const { before, after } = rewrite;
  const whole = { trace: rewrite, after, ...stopOf(run, rewrite) };
  const copied =
    tab === "This step" ? replay.isCurrent && replay.answer?.after : tab === "Result" && after;
  return (
    <div class="pane">
      <PaneTitle>
        {tabs}
        <span class="grow" />
        {copied && <CopyButton text={copied.text} />}
        <SideSwitch />
      </PaneTitle>
      {tab === "Result" && (
        <ListingDiff {...whole} label={side === 0 ? "Result" : "Compared result"} before={before} />
      )}
      {tab === "This step" && isUnrun && (
        <ListingDiff {...whole} label="Step diff" before={after} />
      )}
      {tab === "This step" && !isUnrun && <StepDiff {...replay} trace={rewrite} step={step} />}
      {tab === "A to B" && (
        <RivalDiff results={runs.flatMap(({ trace }) => trace.rewrite?.after ?? [])} />
      )}
      {tab === "Patterns" && <PatternTable side={side} outline={outline} rewrite={rewrite} />}
    </div>
  );
}
