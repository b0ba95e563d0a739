import { SideName, Transport } from "../debugger/index.js";
import { CodeEditor } from "../editor/index.js";
import { PatternsPane, RewriteControls, RewriteResults } from "../rewrite/index.js";
import {
  activity,
  cancelRun,
  editWalk,
  engineBytes,
  isEmbedded,
  isStale,
  jumpIn,
  latest,
  mode,
  runAgain,
  scenario,
  shown,
  sides,
  type Side,
} from "../state/index.js";
import { WalkControls, WalkResults } from "../walk/index.js";
import { IrPane } from "./IrPane.js";
import { NodeMenu } from "./NodeMenu.js";
import { Trouble } from "./Trouble.js";

function ScriptPane({ side }: { side: Side }) {
  const script = sides.value[side]?.walk.script;
  if (!script) return null;
  return (
    <div class="pane">
      <div class="pane-title">
        <SideName side={side} />
        <h2>{script.name}</h2>
        <span class="aside grow">runs in a sandbox, in place of the controls</span>
      </div>
      <CodeEditor
        label={side === 0 ? "Script" : "Compared script"}
        language="js"
        wraps
        value={script.source}
        onChange={(source) => editWalk(side, { script: { ...script, source } })}
        problems={latest.value[side]?.trace.problems}
        source={script.name}
        jumpTo={jumpIn(script.name)}
      />
    </div>
  );
}

function Progress() {
  if (activity.value !== "running") return null;
  const megabytes = (engineBytes.value / 2 ** 20).toFixed(1);
  const total = ENGINE_BYTES / 2 ** 20;
  const isLoading = engineBytes.value < ENGINE_BYTES;
  return (
    <div class="progress">
      <progress
        aria-label="Progress"
        key={isLoading}
        {...(isLoading && { max: ENGINE_BYTES, value: engineBytes.value })}
      />
      <span>
        {isLoading ? `Loading MLIR: ${megabytes} of ${total.toFixed(1)} MB` : "MLIR is running…"}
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
  const Panes = mode.value === "walk" ? WalkResults : RewriteResults;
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

      {runs.length > 0 && <Transport />}
      {runs.length > 0 ? (
        <Panes runs={runs} />
      ) : (
        <div class="pane">
          <p class="empty">
            {state === "running"
              ? "Starting MLIR…"
              : `There is no ${mode.value} to show${isPaused ? " yet" : ": the message under the text says why"}.`}
          </p>
        </div>
      )}
    </div>
  );
}

export function Playground() {
  const isWalk = mode.value === "walk";
  return (
    <main class="playground">
      {sides.value.map(({ walk, rewrite }, index) =>
        isWalk ? (
          <WalkControls side={index as Side} settings={walk} />
        ) : (
          <RewriteControls side={index as Side} settings={rewrite} />
        ),
      )}
      <div class="workspace">
        <div class="column">
          <IrPane />
          {isWalk && ([0, 1] as const).map((side) => <ScriptPane side={side} />)}
          {!isWalk && (!isEmbedded || scenario.value.rewrite.patterns.length > 0) && (
            <PatternsPane />
          )}
          <Trouble />
        </div>
        <Results />
      </div>
      <Progress />
      <NodeMenu />
    </main>
  );
}
