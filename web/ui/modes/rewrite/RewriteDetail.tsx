import { useEffect } from "preact/hooks";
import type { RewriteTrace, StepListings } from "../../../scenario/index.js";
import { Log, useTabs } from "../../debugger/index.js";
import { DiffView } from "../../editor/index.js";
import { formatNumber, lineInListing, nodeInListing } from "../../model/index.js";
import {
  activeSide,
  chooseSide,
  currentStep,
  engine,
  ifAnswered,
  pickedNode,
  selectNode,
  type Run,
  type Side,
} from "../../state/index.js";
import { CopyButton, useAnswer } from "../../widgets/index.js";
import { PatternTable } from "./PatternTable.js";

interface DiffProps extends StepListings {
  label: string;
  side: Side;
  /** Marked while the reader has picked nothing. */
  subject?: number;
}

function ListingDiff({ label, side, before, after, subject }: DiffProps) {
  const node = side === activeSide.value ? (pickedNode.value ?? subject) : undefined;
  const pick = (line: number) => {
    const clicked = nodeInListing(after, line);
    if (clicked === undefined) return;
    chooseSide(side);
    selectNode(clicked);
  };
  return (
    <>
      {before.text === after.text && <p class="pane-note aside">The printed IR did not change.</p>}
      <DiffView
        label={label}
        before={before.text}
        after={after.text}
        selectedLine={node === undefined ? undefined : lineInListing(after, node)}
        onLine={pick}
      />
    </>
  );
}

function StepDiff({ run, side, step }: { run: Run; side: Side; step: number }) {
  const { answer, isCurrent } = useAnswer(
    () => ifAnswered(engine().replayStep(run.scenario, step)),
    [run, step],
  );
  const subject = run.trace.rewrite?.nodes[step];
  if (!answer)
    return (
      <p class="empty">{isCurrent ? "The IR after this step is not available." : "Replaying…"}</p>
    );
  return (
    <div class={isCurrent ? "filling" : "filling pending"} aria-busy={!isCurrent}>
      <ListingDiff
        {...answer}
        label="Step diff"
        side={side}
        subject={answer.before.text === answer.after.text ? subject : undefined}
      />
    </div>
  );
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
  const { logs } = run.trace;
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
        />
      )}
      {tab === "This step" && <StepDiff run={run} side={side} step={step ?? 0} />}
      {tab === "Patterns" && <PatternTable side={side} catalogue={rewrite.catalogue} />}
      {tab === "Log" && <Log logs={logs} side={side} />}
    </div>
  );
}
