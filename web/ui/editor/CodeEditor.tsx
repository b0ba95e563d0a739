import { Annotation, Compartment, EditorState, type Extension } from "@codemirror/state";
import { EditorView, placeholder as showPlaceholder } from "@codemirror/view";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Place, Problem } from "../../scenario/index.js";
import { showProblems } from "./diagnostics.js";
import { loadLanguage, type Language } from "./language.js";
import { basics, offsetOf } from "./setup.js";

export interface CodeEditorProps {
  /** The accessible name. */
  label: string;
  value: string;
  /** Without it, the text is read-only. */
  onChange?: (value: string) => void;
  language?: Language;
  placeholder?: string;
  wraps?: boolean;
  problems?: Problem[];
  /** What `problems` call this text; the IR has no name. */
  source?: string;
  /** Each new object moves the cursor there. */
  jumpTo?: Place;
  /** Read once, like `label`, `placeholder` and whether there is an `onChange`. */
  extensions?: Extension;
  onView?: (view: EditorView) => void;
}

/** Above this, making a string of the text at every key would make typing lag. */
const LARGE_TEXT = 2 ** 20;
const LARGE_TEXT_PAUSE_MS = 500;

const fromProps = Annotation.define<boolean>();
const languageSlot = new Compartment();

export function CodeEditor(props: CodeEditorProps) {
  const { value, language = "mlir", problems, source = "", jumpTo } = props;
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView | undefined>(undefined);
  const known = useRef(value);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    let pause: ReturnType<typeof setTimeout> | undefined;
    const report = () => {
      clearTimeout(pause);
      pause = undefined;
      latest.current.onChange?.((known.current = view.state.doc.toString()));
    };
    const view: EditorView = new EditorView({
      parent: host.current ?? undefined,
      doc: value,
      extensions: [
        basics(props.label),
        props.extensions ?? [],
        languageSlot.of([]),
        props.wraps ? EditorView.lineWrapping : [],
        props.placeholder ? showPlaceholder(props.placeholder) : [],
        EditorState.readOnly.of(!props.onChange),
        // A dropped file is opened by the page, not pasted into the text.
        EditorView.domEventHandlers({
          drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length),
          blur() {
            if (pause) report();
          },
        }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (!docChanged || transactions.some((change) => change.annotation(fromProps))) return;
          clearTimeout(pause);
          if (state.doc.length < LARGE_TEXT) report();
          else pause = setTimeout(report, LARGE_TEXT_PAUSE_MS);
        }),
      ],
    });
    editor.current = view;
    props.onView?.(view);
    return () => {
      clearTimeout(pause);
      view.destroy();
    };
  }, []);

  useLayoutEffect(() => {
    const view = editor.current;
    if (!view || value === known.current) return;
    known.current = value;
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert: value },
      selection: { anchor: 0 },
      annotations: fromProps.of(true),
    });
  }, [value]);

  useEffect(() => {
    void loadLanguage(language).then((support) =>
      editor.current?.dispatch({ effects: languageSlot.reconfigure(support) }),
    );
  }, [language]);

  useEffect(() => {
    if (editor.current && problems) showProblems(editor.current, problems, source);
  }, [problems, source]);

  useEffect(() => {
    const view = editor.current;
    if (!view || !jumpTo) return;
    view.dispatch({
      selection: { anchor: offsetOf(view.state.doc, jumpTo) },
      scrollIntoView: true,
    });
    view.focus();
  }, [jumpTo]);

  return <div class="editor" ref={host} />;
}
