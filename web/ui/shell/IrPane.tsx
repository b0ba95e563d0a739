import { useEffect, useMemo } from "preact/hooks";
import type { Scenario } from "../../scenario/index.js";
import { useTabs } from "../debugger/index.js";
import { CodeEditor, IrEditor, type Inspector } from "../editor/index.js";
import { rewriteMarks, walkMarks } from "../model/index.js";
import {
  activeRun,
  edit,
  engine,
  ifAnswered,
  isEmbedded,
  isStale,
  jumpIn,
  jumpTo,
  latest,
  openings,
  openNodeMenu,
  openWork,
  problems,
  scenario,
  selectedNode,
  selectNode,
} from "../state/index.js";
import { Legend } from "../walk/index.js";
import { CopyButton, Select, useAnswer } from "../widgets/index.js";

function PieceChooser() {
  const pieces = latest.value[0]?.trace.pieces ?? [];
  if (pieces.length < 2) return null;
  const { piece } = scenario.value;
  const options: Record<string, string> = Object.fromEntries(
    pieces.map(({ name }, index) => [index + 1, `${index + 1}. ${name}`]),
  );
  if (!(String(piece) in options)) options[0] = `Choose one of ${pieces.length}…`;
  const choose = (number: string) => {
    edit({ piece: Number(number) || undefined });
    jumpTo("", { line: pieces[Number(number) - 1]?.firstLine ?? 1, column: 1 });
  };
  return (
    <div class="pane-note">
      <Select
        label="Piece"
        options={options}
        value={String(String(piece) in options ? piece : 0)}
        onChange={choose}
      />
    </div>
  );
}

function Printed({ source, generic }: { source: Scenario; generic: boolean }) {
  const print = () => ifAnswered(engine().print(source, { generic, verify: false }));
  const { answer, isCurrent } = useAnswer(print, [source.ir, source.piece, generic]);
  const text = answer?.text;
  if (text === undefined)
    return (
      <p class="empty grow">{isCurrent ? "MLIR can only print text that parses." : "Printing…"}</p>
    );
  const adopt = () => openWork({ scenario: { ...source, ir: text, piece: undefined }, view: {} });
  return (
    <>
      <div class="pane-note buttons aside">
        <span class="grow">As MLIR prints it.</span>
        <CopyButton text={text} />
        <button onClick={adopt}>Use as input</button>
      </div>
      <CodeEditor label="Printed form" value={text} />
    </>
  );
}

export function IrPane() {
  const current = scenario.value;
  const { tab, tabs, choose } = useTabs("Form", [
    "Input",
    !isEmbedded && "Custom form",
    !isEmbedded && "Generic form",
  ]);
  const jump = jumpIn("");
  useEffect(() => choose("Input"), [openings.value, jump]);

  const run = activeRun.value;
  const { outline, walk, rewrite } = run?.trace ?? {};
  const marks = useMemo(
    () => outline && (walk ? walkMarks(outline, walk) : rewrite && rewriteMarks(outline, rewrite)),
    [run],
  );
  // Asking about any other text would make the engine parse again.
  const isParsed = run?.scenario.ir === current.ir && run.scenario.piece === current.piece;
  const inspector: Inspector = {
    findReferences: (place) => ifAnswered(engine().findReferences(current, place)),
    describeOperation: (node) => ifAnswered(engine().describeOperation(current, node)),
  };

  return (
    <section class={isStale.value ? "pane stale" : "pane"} aria-label="Input">
      <div class="pane-title" hidden={isEmbedded}>
        {tabs}
        <span class="aside grow file-name">{current.name}</span>
      </div>
      <PieceChooser />
      <div class="filling" hidden={tab !== "Input"}>
        <IrEditor
          key={openings.value}
          value={current.ir}
          onChange={(ir) => edit({ ir })}
          placeholder={"Paste MLIR here, or drop a file.\nTerminal output and logs work too."}
          outline={outline}
          marks={marks}
          selected={selectedNode.value}
          problems={problems.value}
          jumpTo={jump}
          inspector={isParsed ? inspector : undefined}
          onSelect={selectNode}
          onMenu={openNodeMenu}
        />
        {walk && !isEmbedded && <Legend />}
        {rewrite && (
          <Legend
            meanings={[
              ["erased", "replaced or erased"],
              ["changed", "modified or moved"],
            ]}
          />
        )}
      </div>
      {tab !== "Input" && <Printed source={current} generic={tab === "Generic form"} />}
    </section>
  );
}
