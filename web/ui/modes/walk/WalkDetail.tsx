import { useEffect, useRef } from "preact/hooks";
import type { Outline, Scenario, WalkTrace } from "../../../scenario/index.js";
import { Log, useTabs } from "../../debugger/index.js";
import { DiffView } from "../../editor/index.js";
import { FlowGraph, pictureAsSvg, TreePicture, wholeTree } from "../../pictures/index.js";
import {
  currentStep,
  download,
  engine,
  ifAnswered,
  openNodeMenu,
  selectedNode,
  selectNode,
  type Run,
} from "../../state/index.js";
import { CopyButton, useAnswer } from "../../widgets/index.js";

function ChangedIr({ scenario, after }: { scenario: Scenario; after: string }) {
  const print = () => ifAnswered(engine().print(scenario, { verify: false }));
  const before = useAnswer(print, [scenario.ir, scenario.piece]).answer?.text;
  return before === undefined ? null : <DiffView label="Result" before={before} after={after} />;
}

export function WalkDetail({
  run,
  outline,
  walk,
}: {
  run: Run;
  outline: Outline;
  walk: WalkTrace;
}) {
  const { logs } = run.trace;
  const pane = useRef<HTMLElement>(null);
  const { tab, tabs, choose } = useTabs("Picture", [
    "Tree",
    outline.edgeSources.length > 0 && "Control flow",
    walk.ir !== undefined && "Result",
    logs.length > 0 && "Log",
  ]);
  const { codes, names } = walk.walkIterators;
  const isByDominance = names.some(
    (name, code) => name.endsWith("dominance") && codes.includes(code),
  );
  useEffect(() => choose(isByDominance ? "Control flow" : "Tree"), [isByDominance]);

  const picture = {
    outline,
    walk,
    step: currentStep.value,
    selected: selectedNode.value,
    onSelect: selectNode,
    onMenu: openNodeMenu,
  };
  const save = () => {
    const graph = pane.current?.querySelector<SVGSVGElement>("svg.flow");
    download("walk.svg", pictureAsSvg(graph ?? wholeTree(picture)), "image/svg+xml");
  };
  return (
    <section class="pane" aria-label="Picture" ref={pane}>
      <div class="pane-title">
        {tabs}
        <span class="grow" />
        {(tab === "Tree" || tab === "Control flow") && (
          <button class="quiet" onClick={save}>
            Save as SVG
          </button>
        )}
        {tab === "Result" && <CopyButton text={walk.ir ?? ""} />}
      </div>
      {tab === "Tree" && <TreePicture {...picture} />}
      {tab === "Control flow" && <FlowGraph {...picture} />}
      {tab === "Result" && <ChangedIr scenario={run.scenario} after={walk.ir ?? ""} />}
      {tab === "Log" && <Log logs={logs} side={0} />}
    </section>
  );
}
