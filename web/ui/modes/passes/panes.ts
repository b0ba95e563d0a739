export { FilesPane } from "./FilesPane.js";
export { PassesControls } from "./PassesControls.js";
export { PassesResults } from "./PassesResults.js";
export { PassesSummary } from "./PassesSummary.js";
export { PassesWhy } from "./PassesWhy.js";
