import { pipelines, stepAt, type Outline, type PassesTrace } from "../../../scenario/index.js";
import { ChangeList, Reasons, SideName, StepLink } from "../../debugger/index.js";
import {
  capitalize,
  formatNumber,
  lineageOf,
  nameAndLine,
  plural,
  tellOfStep,
} from "../../model/index.js";
import { activeSide, currentStep, pickedNode, selectNode, type Run } from "../../state/index.js";

const { describeStep, detailsOf, pathFrom } = pipelines;
const MAX_LISTED = 40;

interface Props {
  outline: Outline;
  trace: PassesTrace;
}

function Handles({ outline, trace, row }: Props & { row: number }) {
  const handles = (["operand", "result"] as const).flatMap((kind) =>
    detailsOf(trace, row, kind).map((detail) => ({ kind, ...detail })),
  );
  return handles.map(({ kind, text, payload }) => (
    <p>
      {capitalize(kind)} {text}{" "}
      {payload.slice(0, MAX_LISTED).map((node, index) => (
        <>
          <button class="link" onClick={() => selectNode(node)}>
            {outline.lines[node] ? `line ${outline.lines[node]}` : `show ${index + 1}`}
          </button>{" "}
        </>
      ))}
    </p>
  ));
}

function AboutStep({ run, outline, trace, row }: Props & { run: Run; row: number }) {
  const step = stepAt(outline, trace, row);
  const remarks = trace.remarks.filter((remark) =>
    step.kind === "pass" ? pathFrom(trace, remark.step).includes(row) : remark.step === row,
  );
  const [options] = detailsOf(trace, row, "options");
  return (
    <>
      <h2>
        <SideName side={activeSide.value} /> Step {formatNumber(row + 1)}:{" "}
        {describeStep(trace, row)}
      </h2>
      <p>{tellOfStep(trace, row, step)}</p>
      {remarks.slice(0, MAX_LISTED).map(({ problem: { severity, message } }) => (
        <p>
          <span class={`tag ${severity}`}>{severity === "note" ? "remark" : severity}</span>{" "}
          {message}
        </p>
      ))}
      <Reasons trace={trace} row={row} />
      <Handles outline={outline} trace={trace} row={row} />
      <ChangeList run={run} changes={step.changes} />
      {detailsOf(trace, row, "statistic").map(({ text }) => (
        <p>
          <span class="tag">statistic</span> {text}
        </p>
      ))}
      {options?.text.includes("{") && <p class="name aside">{options.text}</p>}
    </>
  );
}

function AboutOperation({ outline, trace, node }: Props & { node: number }) {
  const { name, verdict, episodes, attempts } = lineageOf(outline, trace, node);
  return (
    <>
      <h2>
        <SideName side={activeSide.value} /> {nameAndLine(name, outline.lines[node])}
      </h2>
      <p>{verdict}</p>
      {episodes.length > 0 && (
        <ul>
          {episodes.slice(-MAX_LISTED).map(({ step, text }) => (
            <li>
              <StepLink step={step} /> {text}
            </li>
          ))}
        </ul>
      )}
      {attempts.length > 0 && (
        <details>
          <summary>{plural(attempts.length, "failed attempt")}</summary>
          <ul>
            {attempts.slice(-MAX_LISTED).map((row) => (
              <li>
                <StepLink step={row} /> {describeStep(trace, row)}.{" "}
                {tellOfStep(trace, row, stepAt(outline, trace, row))}
              </li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}

export function PassesWhy({ run }: { run: Run }) {
  const { outline, passes: trace } = run.trace;
  if (!outline || !trace) return null;
  const props = { outline, trace };
  if (pickedNode.value !== undefined) return <AboutOperation {...props} node={pickedNode.value} />;
  if (currentStep.value !== undefined)
    return <AboutStep {...props} run={run} row={currentStep.value} />;
  return (
    <p class="empty">
      Click a pass for its diff, and open it for the steps inside. Click an operation in the input
      to see what became of it, or one in the result to see what made it.
    </p>
  );
}
