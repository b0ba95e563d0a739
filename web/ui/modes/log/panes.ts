export { LogResults } from "./LogResults.js";
export { LogWhy } from "./LogWhy.js";
