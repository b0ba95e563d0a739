// What the modes have in common on the page.

export { ListingDiff, StepDiff, useStepListings } from "./Diffs.js";
export { Legend } from "./Legend.js";
export {
  ChangeList,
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
