import { batch } from "@preact/signals";
import { namesPattern, nodeName, type Outline, type Problem } from "../../../scenario/index.js";
import { offerSelector } from "../../debugger/index.js";
import { kindOf, selectorFor } from "../../model/index.js";
import { latest, sides, type Remedy, type Side } from "../../state/index.js";
import type { MenuItem } from "../../widgets/index.js";
import { editRewrite } from "./settings.js";

export function menuFor(outline: Outline, node: number, side: Side): MenuItem[] {
  if (kindOf(outline, node) !== "op") return [];
  const selector = selectorFor(outline, node) ?? nodeName(outline, node);
  const asRoot = offerSelector("Make it the root", selector, (root) => editRewrite(side, { root }));
  const settings = sides.value[side]?.rewrite;
  if (settings?.driver !== "conversion") return asRoot;
  const name = nodeName(outline, node);
  const mark = (rule: "illegal" | "legal"): MenuItem => ({
    label: `Make every ${name} ${rule}`,
    run: () => editRewrite(side, { [rule]: [settings[rule], name].filter(Boolean).join(", ") }),
  });
  return [mark("illegal"), mark("legal"), ...asRoot];
}

/** Returns the switched-off pattern that a side's run does not have, if the advice is about one. */
function missingPattern({ message }: Problem, side: Side): string | undefined {
  const { scenario, trace } = latest.value[side] ?? {};
  return scenario?.rewrite.disabled.find(
    (name) =>
      message.includes(`'${name}'`) &&
      trace?.rewrite?.catalogue.every((pattern) => !namesPattern(name, pattern)),
  );
}

function forgetMissingPattern(problem: Problem): void {
  batch(() => {
    for (const side of [0, 1] as const) {
      const missing = missingPattern(problem, side);
      const disabled = sides.value[side]?.rewrite.disabled.filter((name) => name !== missing);
      if (disabled) editRewrite(side, { disabled });
    }
  });
}

export function remediesFor(problem: Problem): Remedy[] {
  if (
    problem.kind === "advice" &&
    (missingPattern(problem, 0) ?? missingPattern(problem, 1)) !== undefined
  )
    return [{ label: "Forget it", run: () => forgetMissingPattern(problem) }];
  return [];
}
