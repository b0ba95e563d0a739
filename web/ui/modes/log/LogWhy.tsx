import { dumps as words } from "../../../scenario/index.js";
import { formatNumber } from "../../model/index.js";
import { goToStep, jumpTo, type Run } from "../../state/index.js";
import { dumpInSight } from "./DumpDetail.js";

const MAX_MESSAGES = 40;

function Message({ kind, line, text }: words.LogMessage) {
  const place = (
    <button class="link place" onClick={() => jumpTo("", { line, column: 1 })}>
      line {line}
    </button>
  );
  if (kind === "other")
    return (
      <details>
        <summary>Other output, from line {line}</summary>
        <pre>{text}</pre>
      </details>
    );
  return (
    <div class={`told ${kind === "crash" ? "error" : kind === "remark" ? "note" : kind}`}>
      <span class="tag">{kind}</span> {place}
      <pre>{text}</pre>
    </div>
  );
}

export function LogWhy({ run }: { run: Run }) {
  const dumps = run.trace.log?.dumps ?? [];
  const index = dumpInSight(dumps);
  const dump = dumps[index];
  if (!dump) return null;
  const { previous, changed, failed, when, messages } = dump;
  const crash = messages.find(({ kind }) => kind === "crash");
  const told = messages.toSorted(
    (first, second) => Number(first.kind === "other") - Number(second.kind === "other"),
  );
  return (
    <>
      <h2>
        Dump {formatNumber(index + 1)}: {words.titleOf(dump)}, on {words.subjectOf(dump)}
      </h2>
      <p>
        {failed && "The pass failed. "}
        {previous === null ? (
          "It is the first dump of this operation, so there is nothing to compare it with."
        ) : (
          <>
            {changed ? `Changed by ${words.causeOf(dumps, index)} since ` : "The same as in "}
            <button class="link" onClick={() => goToStep(previous)}>
              dump {formatNumber(previous + 1)}
            </button>
            .
          </>
        )}
        {crash &&
          when !== "before" &&
          !failed &&
          " The crash came after this dump, in a pass that the log does not name: --mlir-print-ir-before-all would."}
      </p>
      {told.slice(0, MAX_MESSAGES).map((message) => (
        <Message {...message} />
      ))}
    </>
  );
}
