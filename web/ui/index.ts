// What other pages of the site are built from. None of it reads the playground's state.

export { CodeEditor, IrEditor, type IrEditorProps } from "./editor/index.js";
export { explainFate, walkMarks, type Mark } from "./model/index.js";
export { engine } from "./state/index.js";
export { Legend, VisitList } from "./walk/index.js";
export { ProblemList } from "./widgets/index.js";
