// The playground's state. Components read these signals, and change them through these functions.

export * from "./drafts.js";
export * from "./engine.js";
export * from "./files.js";
export * from "./navigation.js";
export * from "./notices.js";
export * from "./runs.js";
export * from "./selection.js";
export * from "./start.js";
export * from "./theme.js";
export * from "./work.js";
