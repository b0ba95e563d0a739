import {
  cell,
  CONVERSION_OPTIONS,
  DRIVER_TABLE,
  REWRITE_OPTIONS,
  type Trace,
} from "../../../scenario/index.js";
import {
  describePatternCuts,
  hasNode,
  listSteps,
  mapSelectorsIn,
  numberingOf,
  originIn,
  remembered,
  rewriteMarks,
  type Reading,
  type StepFilter,
} from "../../model/index.js";
import type { Mode } from "../../state/index.js";
import { menuFor, remediesFor } from "./actions.js";
import { Offers } from "./Offers.js";
import { PatternsPane } from "./PatternsPane.js";
import { RewriteControls } from "./RewriteControls.js";
import { RewriteResults } from "./RewriteResults.js";
import { RewriteSummary } from "./RewriteSummary.js";
import { RewriteWhy } from "./RewriteWhy.js";
import { addPatternFile } from "./settings.js";

function read({ outline, rewrite }: Trace): Reading | undefined {
  if (!outline || !rewrite) return undefined;
  return {
    stepCount: rewrite.nodes.length,
    nodeOf: (step) => rewrite.origins[step],
    isStop: (step) => !/^(failed|unchanged)$/.test(cell(rewrite.outcomes, step)),
    knows: (node) =>
      hasNode(outline, node) ||
      rewrite.changeNodes.includes(node) ||
      rewrite.after.nodes.includes(node),
    stepFor: (_node, current) => current,
    list: remembered((filter: StepFilter) => listSteps(outline, rewrite, filter)),
    numbering: numberingOf(rewrite),
    originOf: (node) => (hasNode(outline, node) ? node : originIn(rewrite, node)),
    marks: rewriteMarks(outline, rewrite),
    ir: rewrite.after.text,
  };
}

export const rewriteMode: Mode = {
  label: "Rewrite",
  stopLabel: "Next change",
  legend: [
    ["erased", "replaced or erased"],
    ["changed", "modified or moved"],
  ],
  read,
  Controls: RewriteControls,
  SidePanes: PatternsPane,
  hasEditors: ([own]) => !!own?.rewrite.patterns.length,
  Offers,
  Results: RewriteResults,
  Why: RewriteWhy,
  Summary: RewriteSummary,
  contrast: ({ rewrite, ...scenario }) => ({
    ...scenario,
    rewrite: { ...rewrite, driver: DRIVER_TABLE[rewrite.driver].rival },
  }),
  mapSelectors: ({ rewrite, ...scenario }, change) => ({
    ...scenario,
    rewrite: mapSelectorsIn({ ...REWRITE_OPTIONS, ...CONVERSION_OPTIONS }, rewrite, change),
  }),
  sourcesOf: ({ rewrite }) => rewrite.patterns,
  menuFor,
  remediesFor,
  describeCuts: (before, after) =>
    describePatternCuts(
      [before.scenario.rewrite, after.scenario.rewrite],
      [before.trace.rewrite?.catalogue ?? [], after.trace.rewrite?.catalogue ?? []],
    ),
  attachment: {
    extension: ".pdll",
    add: (name, source) => addPatternFile({ name, language: "pdll", source }),
  },
};
