import { useState } from "preact/hooks";
import type { Scenario } from "../../scenario/index.js";
import { engine, engineBytes, ifAnswered } from "../state/index.js";
import { useAnswer } from "../widgets/index.js";

function Waiting() {
  const megabytes = engineBytes.value / 2 ** 20;
  return (
    <p class="strip aside">Starting MLIR… {megabytes > 0 && `${megabytes.toFixed(1)} MB loaded`}</p>
  );
}

/** The Scenario's Trace, or else what to show in its place. A lost engine is never an answer. */
export function useRun(scenario: Scenario) {
  const [attempt, setAttempt] = useState(0);
  const { answer, isCurrent } = useAnswer(
    () => ifAnswered(engine().run(scenario)),
    [scenario, attempt],
  );
  if (!isCurrent) return { status: <Waiting /> };
  const failure = answer?.problems.find(({ kind }) => kind === "engine" || kind === "timeout");
  if (answer && !failure) return { trace: answer };
  return {
    status: (
      <div class="message error" role="alert">
        <p>MLIR could not run: {failure?.message ?? "it was cancelled"}</p>
        <button onClick={() => setAttempt(attempt + 1)}>Try again</button>
      </div>
    ),
  };
}
