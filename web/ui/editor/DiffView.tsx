import { getChunks, unifiedMergeView } from "@codemirror/merge";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, lineNumbers } from "@codemirror/view";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { excerptOf } from "../model/index.js";
import { mlirLanguage } from "./language.js";
import { basics, revealEffects } from "./setup.js";

export interface DiffViewProps {
  label: string;
  before: string;
  after: string;
  /** A line of `after`, from 1. */
  selectedLine?: number;
  onLine?: (line: number) => void;
}

const DIFF_LIMITS = { scanLimit: 10_000, timeout: 40 };

const selectLine = StateEffect.define<number>();
const selectedLineField = StateField.define({
  create: () => 0,
  update: (line, { effects }) => effects.find((effect) => effect.is(selectLine))?.value ?? line,
});
const lineHighlight = EditorView.decorations.compute([selectedLineField], (state) => {
  const line = state.field(selectedLineField);
  if (line < 1 || line > state.doc.lines) return Decoration.none;
  return Decoration.set(
    Decoration.line({ class: "line-selected" }).range(state.doc.line(line).from),
  );
});

/** `after`, with what was taken out of `before` shown in place. */
export function DiffView({ label, before, after, selectedLine, onLine }: DiffViewProps) {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView | undefined>(undefined);
  const latestOnLine = useRef(onLine);
  latestOnLine.current = onLine;
  const excerpt = useMemo(() => excerptOf(before, after), [before, after]);
  const linesAbove = excerpt.firstLine - 1;

  useLayoutEffect(() => {
    const { before: original, after: doc } = excerpt;
    const view = new EditorView({
      parent: host.current ?? undefined,
      doc,
      extensions: [
        basics(label),
        lineNumbers({ formatNumber: (line) => String(line + linesAbove) }),
        mlirLanguage,
        EditorState.readOnly.of(true),
        selectedLineField,
        lineHighlight,
        original === undefined
          ? []
          : unifiedMergeView({
              original,
              mergeControls: false,
              gutter: false,
              diffConfig: DIFF_LIMITS,
            }),
        EditorView.updateListener.of(({ state, selectionSet }) => {
          const { head, empty } = state.selection.main;
          if (selectionSet && empty)
            latestOnLine.current?.(state.doc.lineAt(head).number + linesAbove);
        }),
      ],
    });
    const [change] = getChunks(view.state)?.chunks ?? [];
    if (change)
      view.dispatch({ effects: EditorView.scrollIntoView(Math.min(change.fromB, doc.length)) });
    editor.current = view;
    return () => view.destroy();
  }, [excerpt]);

  useEffect(() => {
    const view = editor.current;
    const line = selectedLine === undefined ? 0 : selectedLine - linesAbove;
    const scroll =
      view && line > 0 && !view.hasFocus ? revealEffects(view, { line, column: 1 }) : [];
    view?.dispatch({ effects: [selectLine.of(line), ...scroll] });
  }, [excerpt, selectedLine]);

  return (
    <>
      {excerpt.isPartial && (
        <p class="pane-note aside">Only the part around the change is shown.</p>
      )}
      {excerpt.before === undefined && (
        <p class="pane-note aside">The change is too large to mark.</p>
      )}
      <div class="editor diff" ref={host} />
    </>
  );
}
