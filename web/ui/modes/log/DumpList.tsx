import { useEffect, useMemo, useState } from "preact/hooks";
import { dumps as words } from "../../../scenario/index.js";
import { PaneTitle } from "../../debugger/index.js";
import { countListedBefore, formatNumber, plural, withStep } from "../../model/index.js";
import {
  currentStep,
  engine,
  filterSteps,
  goToStep,
  ifAnswered,
  isEmbedded,
  stepFilter,
  type Run,
} from "../../state/index.js";
import { Checkbox, useAnswer, VirtualList } from "../../widgets/index.js";
import { keepOnly } from "./actions.js";

interface Props {
  run: Run;
  dumps: words.Dump[];
}

const MAX_EVENTS = 50;
const TONES = { failed: "error", changed: "changed", unchanged: "", first: "" };

function Search({ run, dumps }: Props) {
  const { query } = stepFilter.value;
  const search = async () =>
    query ? ifAnswered(engine().searchLog(run.scenario, query)) : undefined;
  const { answer: events, isCurrent } = useAnswer(search, [run, query]);
  return (
    <>
      <div class="pane-note step-filter">
        <input
          type="search"
          aria-label="Find a text in the dumps"
          placeholder="Which pass made or removed…"
          value={query}
          onInput={({ currentTarget }) => filterSteps({ query: currentTarget.value })}
        />
      </div>
      {query && events && (
        <ul class="pane-note found" aria-label="Found" aria-busy={!isCurrent} tabIndex={0}>
          {events.length === 0 && <li>No dump has that text.</li>}
          {events.slice(0, MAX_EVENTS).map((event) => (
            <li>
              <button class="link" onClick={() => goToStep(event.dump)}>
                Dump {formatNumber(event.dump + 1)}
              </button>
              : it {words.describeEvent(dumps, event)}
            </li>
          ))}
          {events.length > MAX_EVENTS && <li>and {plural(events.length - MAX_EVENTS, "other")}</li>}
        </ul>
      )}
    </>
  );
}

export function DumpList({ run, dumps }: Props) {
  const [filter, current] = [stepFilter.value, currentStep.value];
  const [chosen, setChosen] = useState<number[]>([]);
  useEffect(() => setChosen([]), [dumps]);
  const listed = run.reading?.list?.(filter);
  const list = useMemo(() => listed && withStep(listed, current), [listed, current]);
  if (!list) return null;
  const failure = dumps.findIndex(({ failed }) => failed);
  const toggle = (row: number) =>
    setChosen(chosen.includes(row) ? chosen.filter((other) => other !== row) : [...chosen, row]);

  return (
    <div class="pane">
      <PaneTitle>
        <h2>Dumps</h2>
        <span class="aside grow">
          {formatNumber(dumps.filter(({ changed }) => changed).length)} of{" "}
          {formatNumber(dumps.length)} changed
        </span>
      </PaneTitle>
      <Search run={run} dumps={dumps} />
      <div class="pane-note buttons aside">
        <Checkbox
          label="Hide unchanged"
          value={filter.show === "applied"}
          onChange={(hides) => filterSteps({ show: hides ? "applied" : "changes" })}
        />
        {chosen.length > 0 && (
          <button onClick={() => void keepOnly(run.scenario, chosen)}>
            Keep {plural(chosen.length, "chosen dump")}
          </button>
        )}
      </div>
      <VirtualList
        label="Dumps"
        count={list.steps.length}
        current={current === undefined ? undefined : countListedBefore(list, current)}
        follow={failure < 0 ? undefined : countListedBefore(list, failure)}
        onSelect={(index) => goToStep(list.steps[index])}
        onEnter={(index) => toggle(list.steps[index] ?? 0)}
      >
        {(index) => {
          const row = list.steps[index] ?? 0;
          const dump = dumps[row] as words.Dump;
          const status = words.statusOf(dump);
          const said = dump.messages.find(({ kind }) => kind !== "other")?.kind;
          const hint = `${words.titleOf(dump)}, on ${words.subjectOf(dump)}`;
          return (
            <>
              {!isEmbedded && (
                <input
                  type="checkbox"
                  aria-label={`Choose dump ${row + 1}`}
                  tabIndex={-1}
                  checked={chosen.includes(row)}
                  onChange={() => toggle(row)}
                />
              )}
              <span class={`badge ${TONES[status] || "unreached"}`}>{row + 1}</span>{" "}
              <span class={status === "unchanged" ? "title aside" : "title"} title={hint}>
                {words.titleOf(dump).replace(/^after /, "")}
              </span>{" "}
              <span class="name grow aside subject" title={hint}>
                {dump.symbol || dump.operation}
              </span>{" "}
              {said && status !== "failed" && <span class="tag warning">{said} </span>}
              <span class={`tag ${TONES[status]}`}>{status}</span>
            </>
          );
        }}
      </VirtualList>
    </div>
  );
}
