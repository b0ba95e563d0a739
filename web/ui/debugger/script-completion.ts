import { acceptCompletion, autocompletion, type CompletionContext } from "@codemirror/autocomplete";
import { keymap } from "@codemirror/view";
import type { EngineClient } from "../../worker/index.js";
import { engine, ifAnswered } from "../state/index.js";

let library: Awaited<ReturnType<EngineClient["listLibrary"]>> | undefined;

/** A script has no types, so after a dot every class's members are offered, each with its classes. */
async function complete(context: CompletionContext) {
  const typed = context.matchBefore(/[\w$]*\.?[\w$]*/);
  const [, holder, word = ""] = /^(?:(.*)\.)?(.*)$/.exec(typed?.text ?? "") ?? [];
  const before = context.state.sliceDoc(context.state.doc.lineAt(context.pos).from, context.pos);
  const isCode = !/\/\/|["'`]/.test(before.replace(/(["'`])(?:\\.|(?!\1).)*\1/g, ""));
  if (!isCode || /^\d/.test(holder ?? "") || (holder === undefined && !/^[A-Z]/.test(word)))
    return null;
  library ??= await ifAnswered(engine().listLibrary());
  if (!library) return null;
  const { exports, members } = library;
  const offered =
    holder === undefined || holder === "mlir"
      ? exports
      : (exports.find(({ name }) => name === holder)?.members ?? members);
  const options = offered.map(({ name, isFunction, owners }) => ({
    label: name,
    detail: `${isFunction ? "() " : ""}${owners.slice(0, 3).join(", ")}`,
  }));
  return { from: context.pos - word.length, options, validFor: /^[\w$]*$/ };
}

/** Tab moves the focus as always, unless a list of suggestions is open. */
export const scriptCompletion = [
  autocompletion({ override: [complete], icons: false }),
  keymap.of([{ key: "Tab", run: acceptCompletion }]),
];
