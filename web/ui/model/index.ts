// What the page reads out of a Trace. Nothing here touches the DOM or the page's state.

export * from "./fates.js";
export * from "./groups.js";
export * from "./outline.js";
export * from "./words.js";
export * from "./logs.js";
export * from "./stops.js";
