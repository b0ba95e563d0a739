// This entry exports what the page and the command need of this mode.

export type { OptionInfo, PassCatalogue, PassInfo } from "./catalogue.js";
export { findFlag, flagsIn, sortArguments, spellFlag, type Flag } from "./command.js";
export { explainLegalization, failedLegalizationIn, type Reason } from "./legalization.js";
export { findOffers, type Offer } from "./offers.js";
export * from "./tree.js";
export { joinWords, plainCommand } from "./words.js";
