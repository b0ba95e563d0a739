import { useEffect, useMemo, useState } from "preact/hooks";
import type { RewriteSettings, View, WalkSettings } from "../../scenario/index.js";
import { createBrowserClient } from "../../worker/browser.js";
import { shrink, type Shrunk } from "../../worker/index.js";
import { CodeEditor } from "../editor/index.js";
import { formatNumber, messageOf, plural } from "../model/index.js";
import { mode, openWork, scenario, sides } from "../state/index.js";
import { Dialog } from "../widgets/index.js";

function viewOf({ scenario: { mode }, compare }: Shrunk): View {
  if (!compare) return {};
  return mode === "walk"
    ? { compareWalk: compare as WalkSettings }
    : { compareRewrite: compare as RewriteSettings };
}

export function ShrinkDialog({ onClose }: { onClose: () => void }) {
  const search = useMemo(() => new AbortController(), []);
  const [best, setBest] = useState<Shrunk | undefined>(undefined);
  const [outcome, setOutcome] = useState<Shrunk | { refusal: string } | undefined>(undefined);

  useEffect(() => {
    // With a worker of its own, the search leaves the page's parsed text alone.
    const client = createBrowserClient();
    const compare = sides.value[1]?.[mode.value];
    void shrink(scenario.value, { client, compare, signal: search.signal, onProgress: setBest })
      .catch((error: unknown) => ({ refusal: messageOf(error) || "it was cancelled" }))
      .then(setOutcome)
      .finally(() => client.cancel());
    return () => search.abort();
  }, []);

  const adopt = (shrunk: Shrunk) => {
    openWork({ scenario: shrunk.scenario, view: viewOf(shrunk) });
    onClose();
  };
  const summary = ({ initialOperations, operations, attempts, finding }: Shrunk) =>
    `From ${formatNumber(initialOperations)} to ${plural(operations, "operation")} in ${plural(attempts, "attempt")}. It still shows ${finding}.`;

  return (
    <Dialog title="Shrink" onClose={onClose}>
      <p class="aside">
        Cuts the Scenario down to a small one that shows the same hazard, cycle or difference.
      </p>
      {!outcome && (
        <div class="buttons">
          <progress aria-label="Shrinking" />
          <span class="grow">{best ? summary(best) : "Running it as it is…"}</span>
          <button onClick={() => search.abort()}>Cancel</button>
        </div>
      )}
      {outcome && "refusal" in outcome && (
        <p class="message warning" role="status">
          Nothing was shrunk: {outcome.refusal}
        </p>
      )}
      {outcome && "scenario" in outcome && (
        <>
          <p role="status">
            {outcome.cancelled && "Cancelled. "}
            {summary(outcome)}
          </p>
          <CodeEditor label="Shrunk text" value={outcome.scenario.ir} />
          <div class="buttons">
            <button class="primary" onClick={() => adopt(outcome)}>
              Use this
            </button>
            <span class="aside">The browser's Back button returns to the original.</span>
          </div>
        </>
      )}
    </Dialog>
  );
}
