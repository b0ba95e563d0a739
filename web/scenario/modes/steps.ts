// This file holds what the modes that record steps have in common, as far as that needs no engine.

import { stepAt } from "../rows.js";
import { cell, type Outline, type StepTrace } from "../trace.js";
import type { Account } from "./mode.js";

export function accountOfSteps(steps: StepTrace, outline: Outline, irTitle: string): Account {
  return {
    title: "Steps",
    cellsOf(row) {
      const { pattern, kind, name, line, outcome, reason } = stepAt(outline, steps, row);
      return [pattern ?? kind, name, line !== null && `line ${line}`, outcome, reason];
    },
    ir: { title: irTitle, text: steps.after.text.trimEnd() },
  };
}

export function tallySteps(steps: StepTrace, count: (event: string, times?: number) => void): void {
  for (const { name, hits } of steps.catalogue) count(`pattern '${name}' applies`, hits);
  steps.names.forEach((name, row) => {
    const kind = cell(steps.kinds, row);
    if (kind !== "pattern" && cell(steps.outcomes, row) === "applied")
      count(`the ${kind} step applies to '${steps.strings[name] ?? ""}'`);
  });
}
