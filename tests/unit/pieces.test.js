import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { cleanText, findPieces, pieceText } from "../../web/text/index.js";

const outline = (pasted) =>
  findPieces(cleanText(pasted).text).map((piece) => [piece.name, piece.firstLine, piece.lastLine]);
const banner = (title) => `// -----// IR Dump ${title} //----- //\n`;
const declare = (name) => `func.func private @${name}()\n`;

test("dumps are named by their banners", () => {
  const log = readFileSync(new URL("../cases/paste/two-dumps.txt", import.meta.url), "utf8");
  expect(outline(log)).toEqual([
    ["Before Canonicalizer (canonicalize)", 1, 13],
    ["After Canonicalizer (canonicalize)", 14, 23],
  ]);
});

test.each([
  [banner("After CSE Failed (cse)"), "After CSE Failed (cse)"],
  [
    banner("After CSE (cse) ('func.func' operation: @f)"),
    "After CSE (cse) ('func.func' operation: @f)",
  ],
  ["// *** IR Dump Before CSE ***\n", "Before CSE"],
  [`$ make\n\x1b[1m${banner("After CSE")}`, "After CSE"],
])("%j and one dump are one piece", (heading, name) => {
  expect(outline(heading + declare("f")).map(([found]) => found)).toEqual([name]);
});

test("dumps with the same banner are told apart by their symbols", () => {
  expect(outline(banner("After CSE") + declare("f") + banner("After CSE") + declare("g"))).toEqual([
    ["After CSE @f", 1, 2],
    ["After CSE @g", 3, 4],
  ]);
});

test("the output after the last dump is a piece, and each keeps its aliases", () => {
  const module = "#loc1 = loc(unknown)\nmodule {\n} loc(#loc)\n#loc = loc(unknown)\n\n";
  expect(outline(banner("After CSE") + module + module)).toEqual([
    ["After CSE", 1, 6],
    ["Output", 7, 11],
  ]);
});

test("a declaration added below a dump stays with it", () => {
  expect(outline(`${banner("After CSE")}func.func @f() {\n}\n\n${declare("g")}`)).toHaveLength(1);
});

test.each([
  ["as MLIR prints it", "  cf.br ^bb1\n^bb1:\n  scf.execute_region {\n    scf.yield\n  }\n"],
  ["with a brace in a string", '  "a.b"() {text = "}"} : () -> ()\n'],
  ["with a blank line", "  scf.execute_region {\n\n    scf.yield\n  }\n"],
  ["with a value at the margin", '%0 = "a.b"() ({\n}) : () -> i1\n'],
])("a dump's body %s ends at its closing brace", (_, body) => {
  const dump = `${banner("After CSE")}func.func @f() {\n${body}}\n`;
  const { text } = cleanText(`${dump}Segmentation fault\n${banner("After DCE")}${declare("g")}`);
  const filledLines = (all) => all.split("\n").filter((line) => line.trim());
  expect(filledLines(text)).toEqual(filledLines(dump + banner("After DCE") + declare("g")));
});

test("a dump that is cut off does not swallow the next one", () => {
  const opening = 'func.func @f() {\n  "a.b"() : () -> ()\n';
  expect(outline(`${banner("After CSE")}${opening}${banner("After DCE")}${opening}}\n`)).toEqual([
    ["After CSE", 1, 3],
    ["After DCE", 4, 7],
  ]);
});

test("the pieces of a test file are numbered as mlir-opt numbers them, empty ones too", () => {
  expect(outline(`// RUN: x\n// -----\n${declare("f")}// ------\n\nmodule {}\n`)).toEqual([
    ["Line 1", 1, 1],
    ["@f", 3, 3],
    ["Lines 5–6", 5, 6],
  ]);
});

test.each([
  "",
  `// RUN: x\n// -----\n${declare("f")}// -----\n`,
  `${declare("f")}// ----------\n// ----- helpers\n${declare("g")}`,
  `${declare("f")}"a.b"() {a = "// ----- // "} : () -> ()\n${declare("g")}`,
])("%j is one piece", (text) => {
  expect(findPieces(text).map((piece) => pieceText(text, piece))).toEqual([text]);
});

test.each([
  ['// @no\n#a = #x.y<@no>\n"a.b"() {c = "@no"} : () -> ()\nmodule @yes {}', "@yes"],
  ['"func.func"() <{sym_name = "yes"}>', "@yes"],
  ['module @"a b" {}', '@"a b"'],
])("%j is named %s", (text, name) => {
  expect(findPieces(text)[0].name).toBe(name);
});

test("each fence is a piece, but aliases alone stay with their operations", () => {
  const blocks = [
    declare("f"),
    "#map = affine_map<() -> ()>\n",
    declare("g"),
    "#loc = loc(unknown)\n",
  ];
  expect(outline(blocks.map((block) => `Then:\n\`\`\`\n${block}\`\`\`\n`).join(""))).toEqual([
    ["@f", 1, 5],
    ["@g", 7, 16],
  ]);
});

test("a piece's text keeps its line numbers", () => {
  const text = `${declare("f")}// -----\n  ${declare("g")}`;
  expect(findPieces(text).map((piece) => pieceText(text, piece))).toEqual([
    declare("f"),
    `\n\n  ${declare("g")}`,
  ]);
});
