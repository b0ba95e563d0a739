export { PatternsPane } from "./PatternsPane.js";
export { RewriteControls } from "./RewriteControls.js";
export { RewriteResults } from "./RewriteResults.js";
