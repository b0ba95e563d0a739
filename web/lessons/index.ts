// The lessons and the gallery. examples.ts stands apart, because it loads with the playground.

export { LESSONS, MISTAKES } from "./catalogue.js";
export { factOf, listAppliedSteps, listVisits } from "./facts.js";
export { readPage, type Page, type Part, type Prose, type Question } from "./page.js";
export { candidatesOf, findParting } from "./prediction.js";
