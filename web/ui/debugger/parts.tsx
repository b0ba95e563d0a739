import { useState } from "preact/hooks";
import type { LogEntry, Outline, Step } from "../../scenario/index.js";
import {
  describeChange,
  formatNumber,
  pathTo,
  plural,
  shortName,
  SIDE_NAMES,
  type Comparison,
} from "../model/index.js";
import { goToStep, selectNode, sides, type Side } from "../state/index.js";
import { Tabs, VirtualList, type MenuItem } from "../widgets/index.js";

const LONGEST_PATH = 18;
const MAX_CHANGES = 40;

export function SideName({ side }: { side: Side }) {
  return sides.value.length > 1 ? <span class="side-name">{SIDE_NAMES[side]}</span> : null;
}

export function StepLink({ step }: { step: number }) {
  return (
    <button class="link" onClick={() => goToStep(step)}>
      Step {formatNumber(step + 1)}
    </button>
  );
}

export function ChangeList({ changes }: Pick<Step, "changes">) {
  if (changes.length === 0) return null;
  return (
    <ul>
      {changes.slice(0, MAX_CHANGES).map((change) => (
        <li>{describeChange(change)}</li>
      ))}
      {changes.length > MAX_CHANGES && (
        <li>and {plural(changes.length - MAX_CHANGES, "other change")}</li>
      )}
    </ul>
  );
}

export function PathFromRoot({ outline, node }: { outline: Outline; node: number }) {
  const path = pathTo(outline, node);
  const omitted = Math.max(0, path.length - LONGEST_PATH);
  return (
    <nav class="path" aria-label="Path">
      {omitted > 0 && `${formatNumber(omitted)} more levels › `}
      {path.slice(omitted).map((outer, index) => (
        <>
          {index > 0 && " › "}
          <button class="link" onClick={() => selectNode(outer)}>
            {shortName(outline, outer)}
          </button>
        </>
      ))}
    </nav>
  );
}

export function ComparisonBanner({ rows, sentences }: Comparison) {
  const side = rows?.[0] === undefined ? 1 : 0;
  return (
    <section class={`message ${rows ? "warning" : "note"}`} aria-label="Comparison">
      <p>{sentences.join(" ")}</p>
      {rows && <button onClick={() => goToStep(rows[side], side)}>Go there</button>}
    </section>
  );
}

export function Log({ logs, side }: { logs: LogEntry[]; side: Side }) {
  const goToEntry = (row: number) => {
    const { step = -1 } = logs[row] ?? {};
    if (step >= 0) goToStep(step, side);
  };
  return (
    <VirtualList label="Log" count={logs.length} onSelect={goToEntry}>
      {(row) => {
        const { step = -1, message } = logs[row] ?? {};
        return (
          <>
            <span class="aside">{step < 0 ? "no step" : `step ${step + 1}`}</span>{" "}
            <span class="log grow" title={message}>
              {message}
            </span>
          </>
        );
      }}
    </VirtualList>
  );
}

/** A menu's item that puts a selector to use, or no item if the node has no such selector. */
export function offerSelector(
  label: string,
  selector: string | undefined,
  use: (selector: string) => void,
): MenuItem[] {
  return selector === undefined ? [] : [{ label, detail: selector, run: () => use(selector) }];
}

/** Tabs of which some come and go. The first stands in for one that has gone. */
export function useTabs<Name extends string>(label: string, offered: [Name, ...(Name | false)[]]) {
  const names = offered.filter((name) => name !== false);
  const [chosen, choose] = useState(offered[0]);
  const tab = names.includes(chosen) ? chosen : offered[0];
  return {
    tab,
    choose,
    tabs: <Tabs label={label} names={names} current={tab} onSelect={choose} />,
  };
}
