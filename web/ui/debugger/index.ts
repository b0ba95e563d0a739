// This file holds what the modes have in common on the page.

export { ChangeList } from "./ChangeList.js";
export { Console } from "./Console.js";
export { ListingDiff, RivalDiff, TextDiff } from "./Diffs.js";
export { Legend } from "./Legend.js";
export { offerSelector, PathFromRoot, SideName, StepLink, useTabs } from "./parts.js";
export { OptionFields } from "./OptionFields.js";
export { OptionCaptions, OptionGuide } from "./OptionGuide.js";
export { ResultPanes, SideSwitch } from "./ResultPanes.js";
export { SettingsPanel } from "./SettingsPanel.js";
export { PaneButtons, PaneTitle, Split } from "./Split.js";
export { StepDiff, useStepListings } from "./StepDiff.js";
export { StepFilterBar } from "./StepFilterBar.js";
export { Transport } from "./Transport.js";
export { WhyPane } from "./WhyPane.js";
export { Reasons } from "./Reasons.js";
export { scriptCompletion } from "./script-completion.js";
