export { CodeEditor, type CodeEditorProps } from "./CodeEditor.js";
export { IrEditor, type Inspector, type IrEditorProps } from "./IrEditor.js";
