// This entry exports what the page and the command need of this mode.

export { carryNames } from "./renaming.js";
export * from "./words.js";
