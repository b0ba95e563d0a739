import { nodeName, visitAt } from "../../rows.js";
import type { ModeEntry } from "../mode.js";
import { isByDominance, type Traversal, type WalkSettings } from "./settings.js";

function traversalConflict(traversal: Traversal): string | undefined {
  const { stages, unit, order, iterator, noGraphRegions } = traversal;
  if (noGraphRegions && !isByDominance(iterator))
    return "only the dominance iterators have a NoGraphRegions form";
  if (!stages) return undefined;
  if (unit !== "op") return `a stage walk goes over operations, not ${unit}s`;
  if (iterator !== "forward")
    return `a stage walk only goes forwards, so it has no ${iterator} iterator`;
  return order === "post"
    ? undefined
    : "a stage walk has no order: it calls back before, between and after the regions";
}

function findConflict(walk: WalkSettings): string | undefined {
  if (walk.script) return undefined;
  if (walk.unit === "region" && walk.erase.trim())
    return "a region walk cannot erase: a region is part of its operation";
  if (walk.inner?.stages && walk.unit !== "op")
    return `an inner stage walk starts from an operation, not from a ${walk.unit}`;
  return traversalConflict(walk) ?? (walk.inner && traversalConflict(walk.inner));
}

export const WALK_MODE: ModeEntry<"walk"> = {
  noun: "walk",
  rowNoun: "visit",
  usedPart(settings) {
    const { script, root, verify } = settings;
    return script ? { script, root, verify } : settings;
  },
  compareField: "compareWalk",
  findConflict,
  sourceFiles: ({ script }) => (script ? [{ title: "Script", language: "js", ...script }] : []),
  account: (walk, outline) => ({
    title: "Visits",
    cellsOf(row) {
      const { depth, name, stage, line, erased, result } = visitAt(outline, walk, row);
      const staged = stage === undefined ? name : `${name}  stage ${stage}`;
      const onLine = line !== null && `line ${line}`;
      return ["  ".repeat(depth) + staged, onLine, erased && "erased", result];
    },
    ir: { title: "IR after the walk", text: walk.ir },
  }),
  simplifications: () => [],
  summary: ({ nodes, stages, result, ir }) => [nodes.join(), stages.join(), result, ir].join("\n"),
  tally: ({ nodes }, outline, count) =>
    nodes.forEach((node) => count(`'${nodeName(outline, node)}' is visited`)),
};
