import { cell, type Trace } from "../../../scenario/index.js";
import {
  hasNode,
  isFiltering,
  isIdle,
  listSteps,
  pipelineMarks,
  remembered,
  type Reading,
  type StepFilter,
} from "../../model/index.js";
import type { Mode } from "../../state/index.js";
import { lazy } from "../../widgets/index.js";
import { Offers } from "./Offers.js";

function read({ outline, passes }: Trace): Reading | undefined {
  if (!outline || !passes) return undefined;
  return {
    stepCount: passes.nodes.length,
    nodeOf: (step) => passes.origins[step],
    isStop: (step) =>
      !isIdle(passes, step) &&
      cell(passes.outcomes, step) !== "unchanged" &&
      cell(passes.kinds, step) !== "pipeline",
    knows: (node) => hasNode(outline, node) || node < passes.makers.length,
    stepFor: (_node, current) => current,
    list: remembered((filter: StepFilter) =>
      isFiltering(filter) ? listSteps(outline, passes, filter) : undefined,
    ),
    originOf: (node) => (hasNode(outline, node) ? node : passes.origins[passes.makers[node] ?? -1]),
    marks: pipelineMarks(outline, passes),
    ir: passes.after.text,
  };
}

/** Like their engine, this mode's panes are fetched when they are first needed. */
const panes = () => import("./panes.js");

export const passesMode: Mode = {
  label: "Passes",
  stopLabel: "Next change",
  legend: [
    ["erased", "replaced or erased"],
    ["changed", "modified or moved"],
  ],
  read,
  Controls: lazy(async () => (await panes()).PassesControls),
  SidePanes: lazy(async () => (await panes()).FilesPane),
  hasEditors: ([own]) => !!own?.passes.files.length,
  Results: lazy(async () => (await panes()).PassesResults),
  Why: lazy(async () => (await panes()).PassesWhy),
  Summary: lazy(async () => (await panes()).PassesSummary),
  Offers,
  contrast: (scenario) => scenario,
  mapSelectors: (scenario) => scenario,
  sourcesOf: () => [],
  commandOf: ({ passes }) => passes.pipeline,
  menuFor: () => [],
  remediesFor: () => [],
  describeCuts({ scenario: { passes: before } }, { scenario: { passes: after } }) {
    const removed = before.files.filter(
      ({ name }) => !after.files.some((kept) => kept.name === name),
    );
    return [
      ...(before.pipeline === after.pipeline
        ? []
        : [`The pipeline becomes ${after.pipeline || "empty"}.`]),
      ...removed.map(({ name }) => `${name} is removed.`),
    ];
  },
};
