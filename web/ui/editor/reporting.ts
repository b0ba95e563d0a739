// This file tells an editor's owner what was typed. A long text is reported only when the typing
// pauses.

import {
  Annotation,
  type ChangeSet,
  type Extension,
  type Text,
  type Transaction,
} from "@codemirror/state";
import { EditorView, ViewPlugin } from "@codemirror/view";
import { coversAll, REPLACEMENT, textEditOf, type TextEdit } from "../model/index.js";

/** Above this length, making a string of the text at every key would make typing lag. */
const LARGE_TEXT = 2 ** 20;
const LARGE_TEXT_PAUSE_MS = 500;

/** Marks a change that came from the owner, and so is not reported back. */
export const fromOwner = Annotation.define<boolean>();

const waitingReports = new Set<() => void>();

/** Makes every editor report now what it has been holding back. */
export function reportEdits(): void {
  for (const report of waitingReports) report();
}

function replacesAll(transaction: Transaction): boolean {
  const { doc, selection } = transaction.startState;
  // The change that a browser reports for typing over a selection leaves out what came out alike.
  const isTypedOver = transaction.isUserEvent("input.type") && coversAll(doc, selection.main);
  let isCovered = false;
  transaction.changes.iterChangedRanges((from, to) => (isCovered ||= coversAll(doc, { from, to })));
  return isTypedOver || isCovered;
}

/** A busy browser sends a key before it has told the editor of the selection that the key replaces. */
function catchUpWithSelection({ inputType }: InputEvent, view: EditorView): void {
  const { doc, selection } = view.state;
  const selected = getSelection();
  if (inputType !== "insertText" || selected?.type !== "Range" || coversAll(doc, selection.main))
    return;
  const range = selected.getRangeAt(0);
  if (!view.contentDOM.contains(range.commonAncestorContainer)) return;
  const from = view.posAtDOM(range.startContainer, range.startOffset);
  const to = view.posAtDOM(range.endContainer, range.endOffset);
  if (coversAll(doc, { from, to })) view.dispatch({ selection: { anchor: from, head: to } });
}

export function reporting(onChange: (value: string, edit: TextEdit) => void): Extension {
  let pause: ReturnType<typeof setTimeout> | undefined;
  let waiting: { before: Text; changes: ChangeSet; after: Text } | undefined;
  const forget = () => {
    clearTimeout(pause);
    waitingReports.delete(report);
    waiting = undefined;
  };
  const report = () => {
    if (!waiting) return;
    const { before, changes, after } = waiting;
    forget();
    onChange(after.toString(), textEditOf(before, changes, after));
  };
  const note = (transaction: Transaction) => {
    const { startState, changes, newDoc: after } = transaction;
    if (transaction.annotation(fromOwner)) {
      forget();
    } else if (replacesAll(transaction)) {
      report();
      onChange(after.toString(), REPLACEMENT);
    } else {
      const before = waiting?.before ?? startState.doc;
      waiting = { before, changes: waiting?.changes.compose(changes) ?? changes, after };
      waitingReports.add(report);
      clearTimeout(pause);
      if (after.length < LARGE_TEXT) report();
      else pause = setTimeout(report, LARGE_TEXT_PAUSE_MS);
    }
  };
  return [
    EditorView.updateListener.of(({ transactions }) =>
      transactions.filter(({ docChanged }) => docChanged).forEach(note),
    ),
    EditorView.domEventHandlers({ blur: report, beforeinput: catchUpWithSelection }),
    ViewPlugin.define(() => ({ destroy: forget })),
  ];
}
