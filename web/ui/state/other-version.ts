// This file deals with work that was made on another version of MLIR.

import { batch } from "@preact/signals";
import { isNumberedByMlir, mlirVersionNotice } from "../../scenario/index.js";
import { notify } from "./notices.js";
import { picked, sides, step } from "./work.js";

/** The releases that stored no version with a selection all had this one. */
export const UNRECORDED_VERSION = "21.1.8";

export function noteOtherVersion(madeWith: string): void {
  const message = mlirVersionNotice(madeWith);
  if (message) notify({ topic: "version", severity: "warning", message });
}

/** Clears the selected step of the work that is shown, if its number may now be another step's. */
export function clearStaleSelection(madeWith: string): void {
  const origin = mlirVersionNotice(madeWith);
  if (!origin || !sides.value.some(isNumberedByMlir)) return;
  const lost = step.value;
  batch(() => {
    step.value = undefined;
    picked.value &&= { ...picked.value, isOfInput: true };
  });
  if (lost === undefined) return;
  const message = `${origin} Its selected step was cleared, as that number may now be another step's.`;
  const action = { label: "Select that number anyway", run: () => void (step.value = lost) };
  notify({ topic: "version", severity: "warning", message, action });
}
