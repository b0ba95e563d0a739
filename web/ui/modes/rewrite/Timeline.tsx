import { useState } from "preact/hooks";
import { stepAt, type LogEntry, type Outline, type RewriteTrace } from "../../../scenario/index.js";
import { SideName } from "../../debugger/index.js";
import {
  describeEnding,
  describeOutcome,
  describeStep,
  effectiveSteps,
  isBuiltInFailure,
  logsAt,
  OUTCOME_MARKS,
  plural,
  stepTitle,
  stoppedAt,
} from "../../model/index.js";
import { activeSide, currentStep, goToStep, type Side } from "../../state/index.js";
import { Checkbox, VirtualList } from "../../widgets/index.js";

interface Props {
  side: Side;
  outline: Outline;
  rewrite: RewriteTrace;
  logs: LogEntry[];
  difference?: number;
}

export function Timeline({ side, outline, rewrite, logs, difference }: Props) {
  const [showsFailures, setShowsFailures] = useState(true);
  const effective = effectiveSteps(rewrite);
  const failures = rewrite.nodes.length - effective.length;
  const stepOf = (row: number) => (showsFailures ? row : (effective[row] ?? -1));
  const rowOf = (step: number | undefined) => {
    const row = showsFailures || step === undefined ? step : effective.indexOf(step);
    return row === -1 ? undefined : row;
  };
  const startsIteration = (row: number) =>
    rewrite.iterations[stepOf(row)] !== rewrite.iterations[stepOf(row - 1)];
  const isGreedy = rewrite.ending !== "walked";

  return (
    <div class="pane">
      <div class="pane-title">
        <SideName side={side} />
        <h2 class="grow">Steps</h2>
        <span class={`tag ${rewrite.converged ? "changed" : "error"}`}>
          {describeEnding(rewrite)}
        </span>
      </div>
      {failures > 0 && (
        <div class="pane-note aside">
          <Checkbox
            label={`Show ${plural(failures, "failed attempt")}`}
            value={showsFailures}
            onChange={setShowsFailures}
          />
          {rewrite.omittedSteps > 0 && ` (${plural(rewrite.omittedSteps, "later one")} not kept)`}
        </div>
      )}
      {rewrite.nodes.length === 0 && (
        <p class="empty">MLIR reported no step. Click an operation in the text to ask why.</p>
      )}
      <VirtualList
        label={side === 0 ? "Steps" : "Compared rewrite"}
        count={showsFailures ? rewrite.nodes.length : effective.length}
        current={side === activeSide.value ? rowOf(currentStep.value) : undefined}
        follow={rowOf(difference ?? stoppedAt(rewrite.outcomes))}
        onSelect={(row) => goToStep(stepOf(row), side)}
        classOf={(row) =>
          stepOf(row) === difference
            ? "difference"
            : row > 0 && startsIteration(row)
              ? "new-iteration"
              : ""
        }
      >
        {(row) => {
          const step = stepAt(outline, rewrite, stepOf(row));
          const { tone, sign } = OUTCOME_MARKS[step.outcome];
          const summary = `${describeStep(step)}: ${describeOutcome(step)}`;
          return (
            <>
              <span class={`badge ${tone}`} title={summary}>
                {stepOf(row) + 1}
                {sign}
              </span>{" "}
              <span class={step.outcome === "failed" ? "title aside" : "title"} title={summary}>
                {stepTitle(step)}
              </span>{" "}
              <span class="name grow aside subject" title={summary}>
                {step.name} {!isBuiltInFailure(rewrite, stepOf(row)) && step.reason}{" "}
                <span class="log">
                  {logsAt(logs, stepOf(row)).map((message) => `» ${message} `)}
                </span>
              </span>{" "}
              {stepOf(row) === difference && <span class="tag">≠ </span>}
              {isGreedy && startsIteration(row) && (
                <span class="tag" title={`Iteration ${step.iteration} starts here`}>
                  iter {step.iteration}{" "}
                </span>
              )}
              {step.line !== null && <span class="aside">line {step.line}</span>}
            </>
          );
        }}
      </VirtualList>
    </div>
  );
}
