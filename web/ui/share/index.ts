export { ExportDialog } from "./ExportDialog.js";
export { OpenLinkDialog } from "./OpenLinkDialog.js";
export { ShareDialog } from "./ShareDialog.js";
export { ShrinkDialog } from "./ShrinkDialog.js";
