export { Legend } from "./Legend.js";
export { VisitList } from "./VisitList.js";
export { WalkControls } from "./WalkControls.js";
export { WalkResults } from "./WalkResults.js";
