import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import {
  cell,
  pipelines,
  stepAt,
  type Outline,
  type PassesTrace,
} from "../../../scenario/index.js";
import { PaneTitle, SideName, StepFilterBar } from "../../debugger/index.js";
import {
  countIdle,
  describePipelineEnding,
  isIdle,
  isOnWayTo,
  OUTCOME_MARKS,
  partsIn,
  plural,
  stepTitle,
  unfold,
  verdictOf,
  withStep,
  type StepList,
} from "../../model/index.js";
import { activeSide, currentStep, goToStep, type Side } from "../../state/index.js";
import { Checkbox, VirtualList } from "../../widgets/index.js";

const { pathFrom, symbolOf } = pipelines;
/** Deeper steps stand no further in, so that their names stay in sight. */
const MAX_INDENT = 10;

interface Props {
  side: Side;
  outline: Outline;
  trace: PassesTrace;
  /** If a filter has found these steps, they are listed flat in place of the tree. */
  found?: StepList;
  /** This is the step that the first error is about. */
  failure?: number;
  difference?: number;
}

/**
 * Keeps track of which steps are open. Nests and the way to a failure start out open, and choosing
 * a step opens the way to it.
 */
function useFolds(trace: PassesTrace, failure: number | undefined, current: number | undefined) {
  const initial = useMemo(
    () => new Map(pathFrom(trace, failure ?? -1).map((row) => [row, true])),
    [trace],
  );
  const [changed, setChanged] = useState({ initial, folds: initial });
  const folds = changed.initial === initial ? changed.folds : initial;
  const isOpen = (row: number) => folds.get(row) ?? cell(trace.kinds, row) === "pipeline";
  const setOpen = (rows: number[], open: boolean) => {
    if (rows.every((row) => isOpen(row) === open)) return;
    const entries = rows.map((row): [number, boolean] => [row, open]);
    setChanged({ initial, folds: new Map([...folds, ...entries]) });
  };
  useLayoutEffect(() => setOpen(pathFrom(trace, current ?? -1).slice(1), true), [trace, current]);
  return { folds, isOpen, setOpen };
}

function Row({ outline, trace, failure, row }: Props & { row: number }) {
  const step = stepAt(outline, trace, row);
  const { kind, outcome, name, line, reason } = step;
  const isBlamed = outcome !== "applied" && isOnWayTo(trace, failure, row);
  const { tone, sign } = OUTCOME_MARKS[outcome];
  const verdict = verdictOf(step);
  const hint = `${pipelines.describeStep(trace, row)}${reason ? `: ${reason}` : ""}`;
  const subject = kind === "transform" || kind === "driver" ? "" : (symbolOf(trace, row) ?? name);
  return (
    <>
      <span class={`badge ${isBlamed ? "error" : tone}`} title={hint}>
        {row + 1}
        {isBlamed && outcome === "failed" ? "✕" : sign}
      </span>{" "}
      <span
        class={`title ${kind === "pass" ? "pass" : isIdle(trace, row) ? "aside" : ""}`}
        title={hint}
      >
        {stepTitle(step)}
      </span>{" "}
      <span class="name grow aside" title={hint}>
        {subject} {kind === "pattern" && reason}
      </span>{" "}
      {verdict ? (
        <span class={`tag ${isBlamed ? "error" : outcome === "applied" ? "changed" : ""}`}>
          {verdict}
        </span>
      ) : (
        line !== null && kind !== "pipeline" && <span class="aside">line {line}</span>
      )}
    </>
  );
}

export function StepTree(props: Props) {
  const { side, trace, found, failure, difference } = props;
  const current = side === activeSide.value ? currentStep.value : undefined;
  const [showsIdle, setShowsIdle] = useState(false);
  const { folds, isOpen, setOpen } = useFolds(trace, failure, current);
  const hidden =
    !showsIdle && current !== undefined && isIdle(trace, current) ? current : undefined;
  const isListed = (row: number) => showsIdle || row === hidden || !isIdle(trace, row);
  const rows = useMemo(
    () => (found ? withStep(found, current).steps : unfold(trace, isOpen, isListed)),
    [trace, folds, showsIdle, hidden, found, found && current],
  );
  const indexOf = (row = -1) => (rows.includes(row) ? rows.indexOf(row) : undefined);
  const toggle = (row: number) => {
    // The selected step must not disappear into a step that closes.
    if (isOpen(row) && pathFrom(trace, current ?? -1).includes(row)) goToStep(row, side);
    setOpen([row], !isOpen(row));
  };
  const idle = countIdle(trace);

  return (
    <div class="pane tree">
      <PaneTitle>
        <SideName side={side} />
        <h2>Steps</h2>
        <span class="grow">
          <span class={`tag ${trace.succeeded ? "changed" : "error"}`}>
            {describePipelineEnding(trace)}
          </span>
        </span>
      </PaneTitle>
      <StepFilterBar trace={trace} listed={found?.steps.length ?? 0} />
      {idle > 0 && !found && (
        <div class="pane-note aside">
          <Checkbox
            label={`Show ${plural(idle, "idle step")}`}
            hint="Patterns and folds that failed, and operations that were legal already."
            value={showsIdle}
            onChange={setShowsIdle}
          />
        </div>
      )}
      {trace.nodes.length === 0 && (
        <p class="empty">No pass ran. Type some into the pipeline, such as --cse.</p>
      )}
      <VirtualList
        label={side === 0 ? "Steps" : "Compared steps"}
        count={rows.length}
        current={indexOf(current)}
        follow={indexOf(difference ?? failure)}
        onSelect={(index) => goToStep(rows[index], side)}
        onEnter={(index) => toggle(rows[index] ?? 0)}
        classOf={(index) => (rows[index] === difference ? "difference" : "")}
      >
        {(index) => {
          const row = rows[index] ?? 0;
          const depth = found ? 0 : Math.min(pathFrom(trace, row).length - 1, MAX_INDENT);
          const onClick = (event: MouseEvent) => {
            event.stopPropagation();
            toggle(row);
          };
          return (
            <>
              <span class="twisty" style={{ "--depth": depth }}>
                {!found && partsIn(trace, row).some(isListed) && (
                  <button
                    class="twisty-button"
                    tabIndex={-1}
                    aria-label={`Steps inside step ${row + 1}`}
                    aria-expanded={isOpen(row)}
                    onClick={onClick}
                  />
                )}
              </span>
              <Row {...props} row={row} />
            </>
          );
        }}
      </VirtualList>
    </div>
  );
}
