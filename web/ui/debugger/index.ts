// What the modes have in common on the page.

export { Legend } from "./Legend.js";
export {
  ComparisonBanner,
  Log,
  offerSelector,
  PathFromRoot,
  SideName,
  StepLink,
  useTabs,
} from "./parts.js";
export { OptionFields } from "./OptionFields.js";
export { SettingsPanel } from "./SettingsPanel.js";
export { Transport } from "./Transport.js";
export { WhyPane } from "./WhyPane.js";
