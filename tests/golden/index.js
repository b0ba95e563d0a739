// These files pin the format. Add to them, but never make one again: links in the wild stay old.
import { readFileSync } from "node:fs";

const read = (name) => readFileSync(new URL(name, import.meta.url), "utf8");

export const goldens = ["every-field", "defaults"].map((name) => ({
  name,
  link: read(`${name}.link`).trim(),
  file: read(`${name}.scenario.json`),
  shared: JSON.parse(read(`${name}.expected.json`)),
}));
