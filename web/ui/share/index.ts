export { ExportDialog } from "./ExportDialog.js";
export { ShareDialog } from "./ShareDialog.js";
export { ShrinkDialog } from "./ShrinkDialog.js";
