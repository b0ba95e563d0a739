import { Transport, WhyPane } from "../debugger/index.js";
import {
  activity,
  cancelRun,
  downloadFor,
  isStale,
  mode,
  modes,
  runAgain,
  scenario,
  shown,
  sides,
  type Side,
} from "../state/index.js";
import { IrPane } from "./IrPane.js";
import { NodeMenu } from "./NodeMenu.js";
import { Trouble } from "./Trouble.js";

function Progress() {
  if (activity.value !== "running") return null;
  const { received, total } = downloadFor(scenario.value);
  const megabytes = (bytes: number) => (bytes / 2 ** 20).toFixed(1);
  const isLoading = received < total;
  return (
    <div class="progress">
      <progress
        aria-label="Progress"
        key={isLoading}
        {...(isLoading && { max: total, value: received })}
      />
      <span>
        {isLoading
          ? `Loading MLIR: ${megabytes(received)} of ${megabytes(total)} MB`
          : "MLIR is running…"}
      </span>
      <button onClick={cancelRun}>Cancel</button>
    </div>
  );
}

const PAUSES = {
  cancelled: "The run was cancelled.",
  "held-back":
    "The last run in this tab crashed or never ended, so it was not started again. Edit the text, or run it as it is.",
};

function Results() {
  const state = activity.value;
  const runs = shown.value;
  const isPaused = state === "cancelled" || state === "held-back";
  const { Results: Panes } = mode.value;
  return (
    <div
      class={isStale.value ? "column results stale" : "column results"}
      aria-busy={state === "running"}
    >
      {isPaused && (
        <div class="message warning" role="status">
          <p>{PAUSES[state]}</p>
          <button onClick={runAgain}>Run</button>
        </div>
      )}

      {runs.length > 0 ? (
        <>
          <Transport />
          <Panes runs={runs} />
          <WhyPane />
        </>
      ) : (
        <div class="pane">
          <p class="empty">
            {state === "running"
              ? "Starting MLIR…"
              : `There is no result to show${isPaused ? " yet" : ": the message under the text says why"}.`}
          </p>
        </div>
      )}
    </div>
  );
}

export function Playground() {
  const { Controls, SidePanes } = mode.value;
  return (
    <main class="playground">
      {sides.value.map((scenario, side) => (
        <Controls side={side as Side} scenario={scenario} />
      ))}
      <div class="workspace">
        <div class="column">
          <IrPane />
          <SidePanes />
          {Object.values(modes).map(({ Offers }) => Offers && <Offers />)}
          <Trouble />
        </div>
        <Results />
      </div>
      <Progress />
      <NodeMenu />
    </main>
  );
}
