import { lazy } from "../widgets/index.js";

export { CodeEditor, type CodeEditorProps, type Jump } from "./CodeEditor.js";
export type { DiffViewProps } from "./DiffView.js";
export { IrEditor, type Inspector, type IrEditorProps } from "./IrEditor.js";
export { reportEdits } from "./reporting.js";

export const DiffView = lazy(async () => (await import("./DiffView.js")).DiffView);
