export { Legend } from "./Legend.js";
export { VisitList } from "./VisitList.js";
