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

/** After `count` quick folds comes one that would take minutes. */
export function slowFoldAfter(count) {
  const sums = Array.from(
    { length: count },
    (_, index) => `%s${index + 1} = arith.addi %s${index}, %s0 : i32`,
  );
  return `func.func @f() -> (i32, i40000) {
    %s0 = arith.constant 1 : i32
    ${sums.join("\n")}
    %huge = arith.constant 0x${"7".repeat(10_000)} : i40000
    %power = math.ipowi %huge, %huge : i40000
    return %s${count}, %power : i32, i40000
  }`;
}
