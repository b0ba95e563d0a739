import { useEffect } from "preact/hooks";
import type { RewriteTrace, StepListings } from "../../../scenario/index.js";
import { Log, useTabs } from "../../debugger/index.js";
import { DiffView } from "../../editor/index.js";
import { formatNumber, lineInListing, nodeInListing, stoppedAt } from "../../model/index.js";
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
  /** Says what the text is, where that is not simply the IR after a step or a run. */
  note?: string;
}

function ListingDiff({ label, side, before, after, subject, note }: DiffProps) {
  const node = side === activeSide.value ? (pickedNode.value ?? subject) : undefined;
  const pick = (line: number) => {
    const clicked = nodeInListing(after, line);
    if (clicked === undefined) return;
    chooseSide(side);
    selectNode(clicked);
  };
  if (after.text === "")
    return <p class="empty">MLIR could not print this IR: the message under the text says why.</p>;
  const remark = note ?? (before.text === after.text && "The printed IR did not change.");
  return (
    <>
      {remark && <p class="pane-note aside">{remark}</p>}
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
          <StepDiff run={run} side={side} step={step ?? 0} />
        ))}
      {tab === "Patterns" && <PatternTable side={side} catalogue={rewrite.catalogue} />}
      {tab === "Log" && <Log logs={logs} side={side} />}
    </div>
  );
}
