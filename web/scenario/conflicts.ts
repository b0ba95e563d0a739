import type { Scenario, Traversal } from "./schema.js";

function stageConflict({ stages, unit, order, iterator }: Traversal): string | undefined {
  if (!stages) return undefined;
  if (unit !== "op") return `a stage walk goes over operations, not ${unit}s`;
  if (iterator !== "forward")
    return `a stage walk only goes forwards, so it has no ${iterator} iterator`;
  return order === "post"
    ? undefined
    : "a stage walk has no order: it calls back before, between and after the regions";
}

/** Why the Scenario's settings cannot go together, if they cannot. */
export function findConflict({ mode, walk }: Pick<Scenario, "mode" | "walk">): string | undefined {
  if (mode !== "walk" || walk.script) return undefined;
  if (walk.unit === "region" && walk.erase.trim())
    return "a region walk cannot erase: a region is part of its operation";
  if (walk.inner?.stages && walk.unit !== "op")
    return `an inner stage walk starts from an operation, not from a ${walk.unit}`;
  return stageConflict(walk) ?? (walk.inner && stageConflict(walk.inner));
}
