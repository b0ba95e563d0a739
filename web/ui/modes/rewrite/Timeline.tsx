import { useMemo } from "preact/hooks";
import {
  pipelines,
  stepAt,
  type LogEntry,
  type Outline,
  type RewriteTrace,
} from "../../../scenario/index.js";
import { PaneTitle, SideName, StepFilterBar } from "../../debugger/index.js";
import {
  countListedBefore,
  describeEnding,
  describeOutcome,
  describeStep,
  formatNumber,
  isBuiltInFailure,
  logsAt,
  OUTCOME_MARKS,
  stepTitle,
  stoppedAt,
  withStep,
  type StepList,
} from "../../model/index.js";
import {
  activeSide,
  currentStep,
  filterSteps,
  goToStep,
  stepFilter,
  type Side,
} from "../../state/index.js";
import { VirtualList } from "../../widgets/index.js";

interface Props {
  side: Side;
  outline: Outline;
  rewrite: RewriteTrace;
  list: StepList;
  logs: LogEntry[];
  difference?: number | undefined;
}

/** The steps of a conversion lie inside each other, and are indented up to this depth. */
const MAX_INDENT = 8;

function Row({ outline, rewrite, logs, row, isFirst }: Props & { row: number; isFirst: boolean }) {
  const step = stepAt(outline, rewrite, row);
  const { tone, sign } = OUTCOME_MARKS[step.outcome];
  const summary = `${describeStep(step)}: ${describeOutcome(step)}`;
  const depth = Math.min(MAX_INDENT, pipelines.pathFrom(rewrite, row).length - 1);
  const hasIterations = !/^(walked|converted|not-legalized)$/.test(rewrite.ending);
  return (
    <>
      <span class={`badge ${tone}`} title={summary} style={{ marginLeft: `${depth / 2}em` }}>
        {row + 1}
        {sign}
      </span>{" "}
      <span class={step.outcome === "failed" ? "title aside" : "title"} title={summary}>
        {stepTitle(step)}
      </span>{" "}
      <span class="name grow aside subject" title={summary}>
        {step.name} {!isBuiltInFailure(rewrite, row) && step.reason}{" "}
        <span class="log">{logsAt(logs, row).map((message) => `» ${message} `)}</span>
      </span>{" "}
      {hasIterations && isFirst && (
        <span class="tag" title={`Iteration ${step.iteration} starts here`}>
          iter {step.iteration}{" "}
        </span>
      )}
      {step.line !== null && <span class="aside">line {step.line}</span>}
    </>
  );
}

export function Timeline(props: Props) {
  const { side, rewrite, difference } = props;
  const current = side === activeSide.value ? currentStep.value : undefined;
  const list = useMemo(
    () => withStep(withStep(props.list, difference), current),
    [props.list, difference, current],
  );
  const { steps, runs } = list;
  const indexOf = (step: number | undefined) =>
    step === undefined ? undefined : countListedBefore(list, step);
  const startsIteration = (index: number) =>
    rewrite.iterations[steps[index] ?? -1] !== rewrite.iterations[steps[index - 1] ?? -1];
  const open = (index: number) =>
    filterSteps({ opened: [...stepFilter.value.opened, steps[index] ?? -1] });

  return (
    <div class="pane">
      <PaneTitle>
        <SideName side={side} />
        <h2>Steps</h2>
        <span class="grow">
          <span
            class={`tag ${rewrite.converged ? "changed" : "error"}`}
            title={describeEnding(rewrite)}
          >
            {describeEnding(rewrite)}
          </span>
        </span>
      </PaneTitle>
      <StepFilterBar trace={rewrite} listed={props.list.steps.length} />
      {steps.length === 0 && (
        <p class="empty">
          {rewrite.nodes.length === 0 ? "MLIR reported no step." : "No step is of this sort."} Click
          an operation in the text to ask why.
        </p>
      )}
      <VirtualList
        label={side === 0 ? "Steps" : "Compared rewrite"}
        count={steps.length}
        current={indexOf(current)}
        follow={indexOf(difference ?? stoppedAt(rewrite.outcomes))}
        onSelect={(index) => goToStep(steps[index], side)}
        onEnter={open}
        classOf={(index) =>
          steps[index] === difference
            ? "difference"
            : index > 0 && startsIteration(index)
              ? "new-iteration"
              : ""
        }
      >
        {(index) => {
          const row = steps[index] ?? 0;
          const length = runs.get(row);
          if (length === undefined)
            return (
              <>
                <Row {...props} row={row} isFirst={startsIteration(index)} />
                {row === difference && <span class="tag">≠ </span>}
              </>
            );
          return (
            <>
              <span class="badge changed">
                {row + 1}–{row + length}
              </span>{" "}
              <span class="title grow">{formatNumber(length)} constants merged or moved</span>{" "}
              <button class="link" tabIndex={-1} onClick={() => open(index)}>
                List them
              </button>
            </>
          );
        }}
      </VirtualList>
    </div>
  );
}
