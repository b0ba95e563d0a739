import { dumps, type Trace } from "../../../scenario/index.js";
import { remembered, type Reading, type StepFilter } from "../../model/index.js";
import type { Mode } from "../../state/index.js";
import { lazy } from "../../widgets/index.js";

function read({ log }: Trace): Reading | undefined {
  if (!log) return undefined;
  const isStop = (row: number) => {
    const dump = log.dumps[row];
    const isTold = dump?.messages.some(({ kind }) => kind !== "other");
    return !!dump && (!!isTold || dumps.statusOf(dump) !== "unchanged");
  };
  return {
    stepCount: log.dumps.length,
    nodeOf: () => undefined,
    isStop,
    knows: () => false,
    stepFor: (_node, current) => current,
    list: remembered(({ show }: StepFilter) => ({
      steps: Int32Array.from(log.dumps.keys()).filter((row) => show !== "applied" || isStop(row)),
      runs: new Map<number, number>(),
    })),
    lineOf: (step) => log.dumps[step]?.line,
    marks: () => undefined,
  };
}

const panes = () => import("./panes.js");
const Nothing = () => null;

export const logMode: Mode = {
  label: "Log",
  stopLabel: "Next change",
  legend: [],
  read,
  Controls: Nothing,
  SidePanes: Nothing,
  hasEditors: () => false,
  Results: lazy(async () => (await panes()).LogResults),
  Why: lazy(async () => (await panes()).LogWhy),
  Summary: Nothing,
  contrast: (scenario) => scenario,
  mapSelectors: (scenario) => scenario,
  sourcesOf: () => [],
  menuFor: () => [],
  remediesFor: () => [],
  describeCuts: () => [],
};
