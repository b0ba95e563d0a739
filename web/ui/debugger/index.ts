// What walks and rewrites have in common on the page.

export { ComparisonBanner, Log, PathFromRoot, SideName, StepLink, useTabs } from "./parts.js";
export { SelectorField } from "./SelectorField.js";
export { SettingsPanel } from "./SettingsPanel.js";
export { Transport } from "./Transport.js";
