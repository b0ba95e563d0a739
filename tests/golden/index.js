// These files pin the format. Add to them, but never make one again: links in the wild stay old.
import { readFileSync } from "node:fs";

const read = (name) => readFileSync(new URL(name, import.meta.url), "utf8");

/** What a Scenario means by leaving out the settings that are younger than it is. */
const LATER_SETTINGS = { passes: { pipeline: "", files: [], strict: false, verify: true } };

function expectationOf(name) {
  const shared = JSON.parse(read(`${name}.expected.json`));
  return { ...shared, scenario: { ...LATER_SETTINGS, ...shared.scenario } };
}

export const goldens = ["every-field", "defaults", "passes"].map((name) => ({
  name,
  link: read(`${name}.link`).trim(),
  file: read(`${name}.scenario.json`),
  shared: expectationOf(name),
}));
