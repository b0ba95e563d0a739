// Scenarios that take the engine down, each in its own way.

import { readFileSync } from "node:fs";

const TRAP = readFileSync(new URL("../cases/paste/kills-mlir.txt", import.meta.url), "utf8");

// Each of these integers takes two megabytes.
const HUGE = `"t.a"() {a = dense<[${[...Array(3000).keys()]}]> : tensor<3000xi16777215>} : () -> ()`;

/** Each with its name and the message to expect. */
export const CRASHES = [
  ["a trap", { ir: TRAP }, /MLIR crashed/],
  [
    "a stack overflow",
    { ir: `#map = affine_map<(d) -> (${"-".repeat(3e6)}d)>` },
    /out of stack|MLIR crashed/,
  ],
  ["exhausted memory", { ir: HUGE }, /out of memory/],
];

// Printing this takes time that doubles with each alias.
const aliases = Array.from(
  { length: 60 },
  (_, level) => `#a${level + 1} = [#a${level}, #a${level}]`,
);

export const HANG = {
  ir: `#a0 = 0\n${aliases.join("\n")}\n"t.a"() {a = #a60} : () -> ()`,
  mode: "rewrite",
};
