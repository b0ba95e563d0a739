import type { StepListings } from "../../scenario/index.js";
import { DiffView } from "../editor/index.js";
import { lineInListing, nodeInListing } from "../model/index.js";
import {
  activeSide,
  chooseSide,
  engine,
  ifAnswered,
  pickedNode,
  selectNode,
  type Run,
  type Side,
} from "../state/index.js";
import { useAnswer } from "../widgets/index.js";

interface DiffProps extends StepListings {
  label: string;
  side: Side;
  /** Marked while the reader has picked nothing. */
  subject?: number;
  /** Says what the text is, where that is not simply the IR after a step or a run. */
  note?: string;
}

export function ListingDiff({ label, side, before, after, subject, note }: DiffProps) {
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

/** The IR on both sides of a step, which takes a replay. */
export function useStepListings(run: Run, step: number | undefined) {
  const ask = async () =>
    step === undefined ? undefined : ifAnswered(engine().replayStep(run.scenario, step));
  return useAnswer(ask, [run, step]);
}

type StepDiffProps = ReturnType<typeof useStepListings> &
  Pick<DiffProps, "side" | "subject" | "note">;

export function StepDiff({ answer, isCurrent, subject, ...rest }: StepDiffProps) {
  if (!answer)
    return (
      <p class="empty">{isCurrent ? "The IR after this step is not available." : "Replaying…"}</p>
    );
  return (
    <div class={isCurrent ? "filling" : "filling pending"} aria-busy={!isCurrent}>
      <ListingDiff
        {...answer}
        {...rest}
        label="Step diff"
        subject={answer.before.text === answer.after.text ? subject : undefined}
      />
    </div>
  );
}
