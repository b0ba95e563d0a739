import type { ModeEntry } from "../mode.js";
import { accountOfSteps, tallySteps } from "../steps.js";
import { DRIVER_TABLE, DRIVERS, type PatternFile } from "./settings.js";
import { withFewerPatterns } from "./simplify.js";

const ENDLESS: Record<string, string> = {
  cycle: "a cycle of",
  "endless-fold": "an endless fold of",
  growth: "endless growth by",
};

export const REWRITE_MODE: ModeEntry<"rewrite"> = {
  noun: "rewrite",
  rowNoun: "step",
  usedPart(settings, sides) {
    const others = DRIVERS.filter((driver) => driver !== settings.driver);
    const isOfOthers = (name: string) =>
      others.some((other) => name in DRIVER_TABLE[other].options);
    // The sides of a comparison list the same files, and each switches its own on.
    const isUsed = ({ name, source }: PatternFile) =>
      sides.some(({ patterns }) =>
        patterns.some((file) => file.enabled && file.name === name && file.source === source),
      );
    return {
      ...Object.fromEntries(Object.entries(settings).filter(([name]) => !isOfOthers(name))),
      patterns: settings.patterns.filter(isUsed),
    };
  },
  compareField: "compareRewrite",
  findConflict: () => undefined,
  sourceFiles: ({ patterns }) =>
    patterns
      .filter(({ enabled }) => enabled)
      .map(({ name, source, language }) => ({
        title: "Patterns",
        name,
        source,
        language: language === "pdl" ? "mlir" : language,
      })),
  account: (rewrite, outline) =>
    accountOfSteps(rewrite, outline, `Resulting IR (${rewrite.ending})`),
  rival(settings) {
    const { rival } = DRIVER_TABLE[settings.driver];
    return {
      settings: { ...settings, driver: rival },
      names: [`the ${settings.driver} driver`, `the ${rival} driver`],
    };
  },
  simplifications: (settings, result) => withFewerPatterns(settings, result?.catalogue ?? []),
  summary: ({ after }) => after.text,
  tally: (rewrite, _outline, count) => tallySteps(rewrite, count),
  findingOf({ kind, message }, { ending }) {
    const endless = kind === "convergence" && ENDLESS[ending];
    const names = [...new Set(message.match(/'[^']*'/g))].sort();
    if (ending === "not-legalized" && kind === "pass")
      return `a conversion that fails on ${names.join(", ")}`;
    return endless ? `${endless} ${names.join(", ")}` : undefined;
  },
};
