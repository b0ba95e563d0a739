import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cleanText } from "../../web/text/index.js";
import { propertyOptions } from "./property.js";

const readCase = (name) => readFileSync(new URL(`../cases/${name}`, import.meta.url), "utf8");
const filledLines = (text) =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

const LINES = [
  "func.func @f() {",
  '  %0 = "a.b"() {note = "> $ \u00a0\u200b\x1b[0m ``` // \\" 10:15:00 "} : () -> tensor<',
  "    4xf32",
  "  >",
  "  return",
  "}",
];
const IR = `${LINES.join("\n")}\n`;

function expectOnlyIr(pasted, mention) {
  const { text, setAside } = cleanText(pasted);
  expect(filledLines(text)).toEqual(filledLines(IR));
  expect(text.split("\n").length).toBe(pasted.split("\n").length);
  expect(text.indexOf("return")).toBe(pasted.indexOf("return"));
  expect(setAside.map(({ message }) => message).join(" ")).toMatch(mention);
}

describe("the cases", () => {
  test.each([
    ["windows", []],
    ["from-web-page", [[2, "Unusual spaces on 8 lines were read as plain spaces."]]],
    ["fenced", [[1, "Markdown fences and the prose around them, 4 lines, were set aside."]]],
    ["ci-log", [[1, "Timestamps at the start of 10 lines were set aside."]]],
  ])("%s comes out clean", (name, expected) => {
    const { text, setAside } = cleanText(readCase(`paste/${name}.txt`));
    const original = readCase("walk/two-functions.mlir").replace(/^\/\/.*/gm, "");
    expect(filledLines(text)).toEqual(filledLines(original));
    expect(setAside).toEqual(expected.map(([line, message]) => ({ line, message })));
  });
});

const PREFIXES = [
  ["2026-03-04T10:15:00.1234567Z ", /Timestamps/],
  ["[2026-03-04T10:15:00.123Z] ", /Timestamps/],
  ["2026-03-04T10:15:00.123456Z 01O ", /Timestamps/],
  ["2026-03-04 10:15:00,123 - compiler - INFO - ", /Timestamps/],
  ["[2026-03-04 10:15:00.123] [jit] [info] ", /Timestamps/],
  ["2026-03-04 10:15:00.123456: I compiler/dump.cc:12] ", /Timestamps/],
  ["I0304 10:15:00.123456    4711 dump.cc:12] ", /Timestamps/],
  ["build (linux)\tRun tests\t2026-03-04T10:15:00.1234567Z ", /Timestamps/],
  ["Mar  4 10:15:00 box jit[12]: ", /Timestamps/],
  ["10:15:00  ", /Timestamps/],
  ["[10:15:00] ", /Timestamps/],
  ["[   12.345678] ", /Timestamps/],
  ["#12 3.456 ", /Log prefixes/],
  ["compiler-1  | ", /Log prefixes/],
  ["[rank0]: ", /Log prefixes/],
  ["INFO:root:", /Log prefixes/],
  ["E       ", /Log prefixes/],
  ["> ", /Quoting/],
  [">> ", /Quoting/],
  ["> > ", /Quoting/],
  ["17: ", /Line numbers/],
];

describe("line prefixes", () => {
  test.each(PREFIXES)("%j is set aside", (prefix, mention) => {
    expectOnlyIr(LINES.map((line) => `${prefix}${line}\n`).join(""), mention);
  });

  test.each(["\t", " | ", ":", " ", " │ "])("a gutter that ends in %j is set aside", (bar) => {
    const numbered = LINES.map((line, index) => `${String(index + 8).padStart(4)}${bar}${line}\n`);
    expectOnlyIr(numbered.join(""), /Line numbers/);
  });

  test("a colon of the IR is no part of a gutter", () => {
    expect(cleanText("1 %0 = a.b\n2   : i32").text).toBe("  %0 = a.b\n    : i32");
  });
});

describe("what surrounds the IR", () => {
  test.each([
    ["$ mlir-opt a.mlir\n", "$ \n", /not IR/],
    ["$ mlir-opt a.mlir \\\n    --cse\n", "", /not IR, 2 lines from "\$ mlir-opt/],
    ["$ mlir-opt <<'EOF'\n", "EOF\n", /not IR, 2 lines from "\$ mlir-opt/],
    ["(env) me@box:~/src$ ./run.sh\n", "(env) me@box:~/src$\n", /not IR/],
    ["me@box src % make\n", "", /not IR/],
    ["[me@box src]$ make\n", "", /not IR/],
    ["PS C:\\src> mlir-opt.exe a.mlir\n", "", /not IR/],
    ["build/bin/circt-opt a.mlir\n", "", /not IR/],
    ["a.mlir:2:3: warning: odd\n  %0 = a.b\n  ^\n", "", /warning: odd.*quotes, 2 lines/],
    ["a.mlir:2:3: note: see current operation: ", "", /prefixes/],
    ["##[group]Run\n", "##[endgroup]\n", /not IR/],
    ['A 5" disk:\n~~~ mlir\n', "~~~\nThanks", /fences/],
    ['1. Run\n   ````mlir title="a"\n', "   ````\n", /fences/],
    ["See ```", "``` and more", /fences/],
    ["```\n", "", /fences/],
    ["", "```\nAny ideas?", /fences/],
    ["```cpp\nmodule.walk([] {});\n```\n```llvm\n", "```\n```\nSegfault\n```", /fences/],
    ["Hi,\n\nthis goes wrong:\n", "\nAny ideas?\nthanks\n", /not IR, 4 lines/],
    ["[3/7] Building CXX object a.o\n", "ninja: build stopped.\n", /not IR, 2 lines/],
    ['import x\nSOURCE = """', '"""\nx.run(SOURCE)\n', /not IR/],
    ['void f() {\n  auto s = R"ir(\n', ')ir";\n  run(s);\n}\n', /not IR, 5 lines/],
    ["Processing 'a.b' {\n  %9 = a.b %8\n} -> failure\n", "", /quotes, 1 line/],
  ])("%j and %j are set aside", (before, after, mention) => {
    expectOnlyIr(before + IR + after, mention);
  });

  test("prose ends at the first line that may be an operation", () => {
    expect(cleanText("Hi\narith.constant true\nmodule {}").text).toBe(
      "  \narith.constant true\nmodule {}",
    );
  });

  test.each([
    "func.func @f() {\n  oops\n}\n",
    "func.func @f() {\n  return\n}\n}\n",
    "%0 arith.constant 1 : i32\nfunc.func private @f()\n",
    "func.func @f() {\n  return\n\nAny ideas?\n",
  ])("broken IR is left for MLIR to report: %j", (broken) => {
    expect(cleanText(broken)).toEqual({ text: broken, setAside: [] });
  });

  test("a prefix of a kind that nobody has seen is read off the text", () => {
    const prefixed = LINES.map((line, index) => `<worker ${index + 8}/4> ~ ${line}\n`);
    expectOnlyIr(prefixed.join(""), /Log prefixes/);
  });

  test("IR with a mistake in its first line is not taken for prose", () => {
    const pasted = "func @f() {\n  %0 = arith.constant 1 : i32\n}\n";
    expect(cleanText(pasted)).toEqual({ text: pasted, setAside: [] });
  });
});

describe("characters", () => {
  test.each([
    ["\ufeffmodule {\r\n}\r\n", " module {\n}\n"],
    ["module { // a\r}\r", "module { // a\n}\n"],
    ["module\u2003{\u3000\f}", "module {  }"],
    ["mod\u200bule {}", "module  {}"],
    ['"a.b"\u200b("x y") z', '"a.b"("x y")  z'],
    ["\x1b[1mmodule\x1b[0m {}", "    module     {}"],
    ["^[[1mmodule {}", "     module {}"],
    ["\x1b]8;;a://b\x07module\u00a0{}", "           module {}"],
  ])("%j becomes %j", (pasted, expected) => {
    expect(cleanText(pasted).text).toBe(expected);
  });
});

test.each([
  IR,
  '"a.b"() {a = "x\ry\u2028$ z"} : () -> ()',
  "%0 = arith.constant dense<[\n1 ,\n2 ]> : tensor<2xi32>",
  "func.func @f(%a: i32) {\n cf.switch %a : i32, [ default: ^b,\n1: ^b,\n2: ^b]\n^b: return }",
  "// $ mlir-opt\n// ```\n//a.mlir:1:2: error: no\nmodule {}\n\n// Thanks.",
])("valid MLIR stays as it is: %j", (valid) => {
  expect(cleanText(valid)).toEqual({ text: valid, setAside: [] });
});

describe("properties", () => {
  const eachLine = (prefix) => (text) => text.replace(/[^\n]+/g, (line) => prefix + line);
  const wrappings = fc.tuple(
    fc.option(fc.constantFrom(...PREFIXES.map(([prefix]) => eachLine(prefix)))),
    fc.option(fc.constant(eachLine("\x1b[32m"))),
    fc.option(fc.constant((text) => `$ make\n${text}`)),
    fc.option(fc.constant((text) => `Look:\n\`\`\`\n${text}\`\`\`\nWhy?\n`)),
    fc.option(fc.constant((text) => `Someone wrote:\n${eachLine("> ")(text)}`)),
    fc.option(fc.constant(eachLine("\u00a0"))),
  );

  test("layers of clutter all come off", () => {
    const property = fc.property(wrappings, (layers) => {
      fc.pre(layers.some(Boolean));
      expectOnlyIr(
        layers.filter(Boolean).reduce((text, wrap) => wrap(text), IR),
        /./,
      );
    });
    return fc.assert(property, propertyOptions);
  });

  test("any text keeps its lines, and is clean after one cleaning", () => {
    const scraps = [...LINES, ...PREFIXES.map(([prefix]) => prefix), "\r\n", "```", "~~~", '"'];
    scraps.push("\\", "//", "$ ", "\x1b", "[0m", "\u200b", "\u00a0", "Hi ", "a:1:2: error: ", "^");
    const scrap = fc.oneof(
      fc.constantFrom(...scraps),
      fc.constantFrom("\n", ...scraps.slice(0, 2)),
    );
    const property = fc.property(fc.array(scrap, { size: "medium" }), (parts) => {
      const pasted = parts.join("");
      const { text } = cleanText(pasted);
      expect(text.split("\n").length).toBe(pasted.split("\n").length);
      expect(cleanText(text)).toEqual({ text, setAside: [] });
    });
    return fc.assert(property, propertyOptions);
  });

  test("a string literal is never changed", () => {
    const content = fc.string({ unit: "binary" }).map((text) => text.replace(/["\\\r\n]/g, ""));
    const property = fc.property(content, (inside) => {
      const { text } = cleanText(`> "a.b"()\u00a0{a = "${inside}"}\r\n`);
      expect(text).toBe(`  "a.b"() {a = "${inside}"}\n`);
    });
    return fc.assert(property, propertyOptions);
  });
});

test("a stray character is cleaned alike whether or not the rest of the text is Latin-1", () => {
  const latin1 = Array.from({ length: 256 }, (_, code) => String.fromCharCode(code));
  for (const stray of [...latin1, "\x9b0m", "^[[0m", "\\e[0m"]) {
    const firstLine = (more) =>
      cleanText(`a${stray}b\n${more}`, { isMlir: false }).text.split("\n")[0];
    expect(firstLine("e")).toBe(firstLine("\u20ac"));
  }
});
