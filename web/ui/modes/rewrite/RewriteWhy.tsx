import {
  stepAt,
  type LogEntry,
  type Outline,
  type RewriteSettings,
  type RewriteTrace,
} from "../../../scenario/index.js";
import { ChangeList, Reasons, SideName, StepLink } from "../../debugger/index.js";
import {
  describeOutcome,
  describeStep,
  formatNumber,
  hasNode,
  historyOf,
  isBuiltInFailure,
  kindOf,
  logsAt,
  nameAndLine,
  plural,
  reasonsForNoAttempt,
  reasonsForNoChange,
} from "../../model/index.js";
import { activeSide, currentStep, goToStep, pickedNode, type Run } from "../../state/index.js";

interface Props {
  run: Run;
  outline: Outline;
  rewrite: RewriteTrace;
  settings: RewriteSettings;
  logs: LogEntry[];
}

const MAX_LISTED = 40;

function AboutStep({ run, outline, rewrite, logs, row }: Props & { row: number }) {
  const step = stepAt(outline, rewrite, row);
  const { changes, iteration, benefit } = step;
  return (
    <>
      <h2>
        <SideName side={activeSide.value} /> Step {formatNumber(row + 1)}: {describeStep(step)}
      </h2>
      <p>
        It {step.outcome === "applied" && "was "}
        {describeOutcome(step)}.{" "}
        <span class="aside">
          {run.scenario.rewrite.driver === "conversion"
            ? benefit !== undefined && `Benefit ${benefit}.`
            : `Iteration ${iteration}${benefit === undefined ? "" : `, benefit ${benefit}`}.`}
        </span>
      </p>
      <Reasons trace={rewrite} row={row} />
      <ChangeList run={run} changes={changes} />
      {logsAt(logs, row).map((message) => (
        <p class="log">» {message}</p>
      ))}
    </>
  );
}

function StepList({ outline, rewrite, steps }: Props & { steps: number[] }) {
  if (steps.length === 0) return null;
  return (
    <ul>
      {steps.length > MAX_LISTED && <li>{plural(steps.length - MAX_LISTED, "earlier step")}</li>}
      {steps.slice(-MAX_LISTED).map((row) => {
        const step = stepAt(outline, rewrite, row);
        return (
          <li>
            <StepLink step={row} /> {describeStep(step)}: {describeOutcome(step)}
          </li>
        );
      })}
    </ul>
  );
}

function AboutOperation(props: Props & { node: number }) {
  const { outline, rewrite, settings, node } = props;
  const { name, verdict, cause, steps, isUntouched } = historyOf(outline, rewrite, node);
  const builtIn = steps.filter((row) => isBuiltInFailure(rewrite, row));
  const isWritten = hasNode(outline, node) && kindOf(outline, node) === "op";
  const reasons = [
    ...(isWritten ? reasonsForNoAttempt(outline, rewrite, settings, node) : []),
    ...(isWritten && isUntouched ? reasonsForNoChange(outline, rewrite, settings, node) : []),
  ];
  return (
    <>
      <h2>
        <SideName side={activeSide.value} /> {nameAndLine(name, outline.lines[node])}
      </h2>
      <p>
        {[verdict, ...reasons].join(" ")}{" "}
        {cause !== undefined && (
          <button class="link" onClick={() => goToStep(cause)}>
            Show that step
          </button>
        )}
      </p>
      <StepList {...props} steps={steps.filter((row) => !isBuiltInFailure(rewrite, row))} />
      {builtIn.length > 0 && (
        <details>
          <summary>{plural(builtIn.length, "failed attempt")} of canonicalization patterns</summary>
          <StepList {...props} steps={builtIn} />
        </details>
      )}
    </>
  );
}

export function RewriteWhy({ run }: { run: Run }) {
  const { outline, rewrite, logs } = run.trace;
  if (!outline || !rewrite) return null;
  const props = { run, outline, rewrite, settings: run.scenario.rewrite, logs };
  if (pickedNode.value !== undefined) return <AboutOperation {...props} node={pickedNode.value} />;
  if (currentStep.value !== undefined) return <AboutStep {...props} row={currentStep.value} />;
  return (
    <p class="empty">
      Click an operation in the input to see what became of it, or why nothing did. Click one in the
      result to see what made it.
    </p>
  );
}
