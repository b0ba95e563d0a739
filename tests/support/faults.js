// Scenarios that take the engine down, each in its own way.

import { readFileSync } from "node:fs";

const TRAP = readFileSync(new URL("../cases/paste/kills-mlir.txt", import.meta.url), "utf8");

// The parser makes room for every result up to this number, in one request for nearly 4 GB.
const HUGE_REQUEST = '"t.a"(%a#536000000) : (i32) -> ()';

/** Each integer takes two megabytes. Filling the memory may take longer than the usual time limit. */
export const FILLS_MEMORY = {
  ir: `"t.a"() {a = dense<[${[...Array(3000).keys()]}]> : tensor<3000xi16777215>} : () -> ()`,
};

/** Each with its name and the message to expect. */
export const CRASHES = [
  ["a trap", { ir: TRAP }, /MLIR crashed/],
  [
    "a stack overflow",
    { ir: `#map = affine_map<(d) -> (${"-".repeat(3e6)}d)>` },
    /out of stack|MLIR crashed/,
  ],
  ["exhausted memory", { ir: HUGE_REQUEST }, /out of memory/],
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
