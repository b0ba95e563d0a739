import { useEffect } from "preact/hooks";
import type { RewriteTrace } from "../../../scenario/index.js";
import { ListingDiff, Log, StepDiff, useStepListings, useTabs } from "../../debugger/index.js";
import { formatNumber, stoppedAt } from "../../model/index.js";
import { activeSide, currentStep, type Run, type Side } from "../../state/index.js";
import { CopyButton } from "../../widgets/index.js";
import { PatternTable } from "./PatternTable.js";

function Replayed({ run, side, step }: { run: Run; side: Side; step: number }) {
  const replay = useStepListings(run, step);
  return <StepDiff {...replay} side={side} subject={run.trace.rewrite?.nodes[step]} />;
}

export function RewriteDetail({
  run,
  side,
  rewrite,
}: {
  run: Run;
  side: Side;
  rewrite: RewriteTrace;
}) {
  const { logs, problems } = run.trace;
  const lastStep = stoppedAt(rewrite.outcomes);
  // After a failure of the engine, the run was made again and stopped before the step that failed.
  const isHalted = problems.some(
    ({ kind, step }) => (kind === "engine" || kind === "timeout") && step !== undefined,
  );
  const stop = lastStep !== undefined && {
    subject: rewrite.nodes[lastStep],
    note: `The IR ${isHalted ? "just before" : "when the run stopped, in"} step ${formatNumber(lastStep + 1)}.`,
  };
  const step = side === activeSide.value ? currentStep.value : undefined;
  const { tab, tabs, choose } = useTabs("Outcome", [
    "Result",
    step !== undefined && "This step",
    "Patterns",
    logs.length > 0 && "Log",
  ]);
  useEffect(() => {
    if (step !== undefined) choose("This step");
  }, [step]);
  return (
    <div class="pane">
      <div class="pane-title">
        {tabs}
        <span class="grow" />
        {tab === "Result" && <CopyButton text={rewrite.after.text} />}
        {tab === "This step" && <span class="aside">step {formatNumber((step ?? 0) + 1)}</span>}
      </div>
      {tab === "Result" && (
        <ListingDiff
          label={side === 0 ? "Result" : "Compared result"}
          side={side}
          before={rewrite.before}
          after={rewrite.after}
          {...stop}
        />
      )}
      {tab === "This step" &&
        (isHalted && step === lastStep ? (
          <ListingDiff
            label="Step diff"
            side={side}
            before={rewrite.after}
            after={rewrite.after}
            {...stop}
          />
        ) : (
          <Replayed run={run} side={side} step={step ?? 0} />
        ))}
      {tab === "Patterns" && <PatternTable side={side} catalogue={rewrite.catalogue} />}
      {tab === "Log" && <Log logs={logs} side={side} />}
    </div>
  );
}
