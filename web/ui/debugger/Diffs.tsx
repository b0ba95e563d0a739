import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { dumps, type Listing, type StepListings, type StepTrace } from "../../scenario/index.js";
import { DiffView, type DiffViewProps } from "../editor/index.js";
import { lineInListing, moversIn, nodeInListing } from "../model/index.js";
import { changeLook, look, pickedNode, selectNode } from "../state/index.js";
import { Checkbox } from "../widgets/index.js";

export function LookSwitch({
  name,
  ...rest
}: {
  name: keyof typeof look.value;
  label: string;
  hint?: string;
}) {
  return (
    <Checkbox
      {...rest}
      value={look.value[name]}
      onChange={(isOn) => changeLook({ [name]: isOn })}
    />
  );
}

/** Shows a diff with the layout and the options that the reader has chosen. */
function Diff({ children, ...props }: Omit<DiffViewProps, "look">) {
  return (
    <DiffView {...props} look={look.value}>
      <LookSwitch name="wraps" label="Wrap" />
      <LookSwitch name="isSideBySide" label="Side by side" />
      <LookSwitch name="foldsUnchanged" label="Only changes" hint="Fold what is unchanged." />
      {children}
    </DiffView>
  );
}

/** Renaming more than this would hold up the page. */
const LONGEST_RENAMED = 2 ** 20;

/**
 * Shows the diff of two texts that share no ids. What was only renumbered has its new name on both
 * sides.
 */
export function TextDiff({ label, before, after }: Record<"label" | "before" | "after", string>) {
  const renamed = useMemo(
    () =>
      before === after || before.length > LONGEST_RENAMED
        ? before
        : dumps.carryNames(before, after),
    [before, after],
  );
  return <Diff label={label} before={{ text: renamed }} after={{ text: after }} />;
}

/**
 * Shows the diff between the results of two runs. What they made has no ids in common, so they are
 * compared as text.
 */
export function RivalDiff({ results: [first, second] }: { results: Listing[] }) {
  const [before = "", after = ""] = [first?.text, second?.text];
  return (
    <>
      {before === after && <p class="pane-note aside">The results are the same.</p>}
      <TextDiff label="From A's result to B's" before={before} after={after} />
    </>
  );
}

export interface DiffProps extends StepListings {
  label: string;
  trace: StepTrace;
  /** The diff is of this step. Without one, it is of the whole run. */
  step?: number | undefined;
  /** This node is marked while the reader has picked nothing. */
  subject?: number | undefined;
  /** This note says what the text is, where that is not simply the IR after a step or a run. */
  note?: ComponentChildren;
}

export function ListingDiff({ label, trace, step, subject, note, before, after }: DiffProps) {
  const movers = useMemo(() => moversIn(trace, step), [trace, step]);
  if (after.text === "")
    return <p class="empty">MLIR could not print this IR: the message under the text says why.</p>;
  const node = pickedNode.value ?? subject ?? -1;
  const canBeStable = before.stable !== "" && after.stable !== "";
  const spelled = (listing: Listing) =>
    canBeStable && look.value.hasStableNames ? { ...listing, text: listing.stable } : listing;
  const remark = note ?? (before.text === after.text && "The printed IR did not change.");
  return (
    <>
      {remark && <p class="pane-note aside">{remark}</p>}
      <Diff
        label={label}
        before={spelled(before)}
        after={spelled(after)}
        movers={movers}
        selected={{ before: lineInListing(before, node), after: lineInListing(after, node) }}
        onLine={(line, side) => {
          const clicked = nodeInListing({ before, after }[side], line) ?? -1;
          if (clicked >= 0) selectNode(clicked);
        }}
      >
        {canBeStable && (
          <LookSwitch
            name="hasStableNames"
            label="Stable names"
            hint="Keep your own names, and each new value's name from step to step. Copy always gives what mlir-opt prints."
          />
        )}
      </Diff>
    </>
  );
}
