// What needs no engine. The exports that do are in engine.ts.

export { EXPORT_FORMATS, type Exported, type ExportFormat, type Snippets } from "./format.js";
export { exportMarkdown } from "./markdown.js";
