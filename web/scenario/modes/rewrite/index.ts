import type { ModeEntry } from "../mode.js";
import { accountOfSteps, tallySteps } from "../steps.js";
import { CONVERTS, DRIVER_TABLE } from "./settings.js";
import { withFewerPatterns } from "./simplify.js";

const ENDLESS: Record<string, string> = {
  cycle: "a cycle of",
  "endless-fold": "an endless fold of",
  growth: "endless growth by",
};

export const REWRITE_MODE: ModeEntry<"rewrite"> = {
  noun: "rewrite",
  rowNoun: "step",
  engine: ({ driver, patterns }) => {
    // A script may run a conversion of its own, on a module that it has parsed.
    const mayConvert = patterns.some(({ enabled, source }) => enabled && CONVERTS.test(source));
    return driver === "conversion" || mayConvert ? "passes" : "engine";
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
