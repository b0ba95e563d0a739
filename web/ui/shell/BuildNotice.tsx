import { passesBuild, reloadWithPasses } from "../state/index.js";

const MESSAGES = {
  building: "Walks and rewrites are ready. The passes are still being built.",
  ready: "The passes are built. Your work is kept when you reload.",
  failed: "The passes could not be built. The terminal that runs npm start says why.",
  stopped: "The passes are not built yet. Run npm start again, and the build will resume.",
};

/** Shows how far the build of the passes has come, in a site that was served without them. */
export function BuildNotice() {
  if (!passesBuild.value) return null;
  const { state, stage, done, total } = passesBuild.value;
  const isWell = state === "building" || state === "ready";
  return (
    <section class={isWell ? "message note" : "message warning"} aria-label="Build">
      <p role="status">{MESSAGES[state]}</p>
      {state === "building" && (
        <>
          <span>{total > 0 ? `${stage}: ${done} of ${total}` : `${stage}…`}</span>
          <progress
            aria-label={stage}
            key={total > 0}
            {...(total > 0 && { max: total, value: done })}
          />
        </>
      )}
      {state === "ready" && <button onClick={() => void reloadWithPasses()}>Reload</button>}
    </section>
  );
}
