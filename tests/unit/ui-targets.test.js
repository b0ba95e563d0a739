import { Text, ChangeSet } from "@codemirror/state";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import {
  applySplice,
  coversAll,
  followPatternNames,
  followSelector,
  REPLACEMENT,
  spliceBetween,
  textEditOf,
} from "../../web/ui/model/index.js";
import { propertyOptions } from "./property.js";

const BEFORE = Text.of(["first", "  %a = second", "  third", "last"]);
const lineAt = (number) => BEFORE.line(number);
const deleteLine = (number) => ({ from: lineAt(number).from, to: lineAt(number).to + 1 });
const insertAbove = (number, insert) => ({ from: lineAt(number).from, insert });

function edited(spec, before = BEFORE) {
  const changes = ChangeSet.of(spec, before.length);
  const after = changes.apply(before);
  return { after, edit: textEditOf(before, changes, after) };
}

test.each([
  ["line:2:8", insertAbove(2, "new\n"), "line:3:8"],
  ["line:2:8", insertAbove(2, "  "), "line:2:10"],
  ["line:2:8", insertAbove(3, "new\n"), "line:2:8"],
  ["line:2:8", [deleteLine(2), insertAbove(4, "%a = second\n")], "line:3:6"],
  ["line:3 & block:0, !line:4", deleteLine(1), "line:2 & block:0, !line:3"],
  ["line:2-3", insertAbove(3, "new\n"), "line:2-4"],
  ["line:2-4", deleteLine(2), "line:2-3"],
  ["line:2-99, line:50", deleteLine(1), "line:1-99, line:50"],
  ['attr:note="line:2, x", inline:2', deleteLine(1), 'attr:note="line:2, x", inline:2'],
])("%s follows the edit %j", (selector, spec, value) => {
  expect(followSelector(selector, edited(spec).edit)).toEqual({ value, lost: [] });
});

test.each([
  ["line:2:8", ""],
  ["line:2:8 & region:0, scf.if", "scf.if"],
  ["scf.if, line:2:8, line:3", "scf.if, line:2"],
  ["arith.* & !line:2:8", "arith.* & !(!*)"],
  ["in:(line:2:8, scf.if)", "in:((!*), scf.if)"],
])("%s becomes '%s' when its target is deleted", (selector, value) => {
  expect(followSelector(selector, edited(deleteLine(2)).edit)).toEqual({
    value,
    lost: ["line:2:8"],
  });
});

test("a place that is followed holds the same character, and one that is lost was deleted", () => {
  const before = Text.of(["abc", "def", "ghi"]);
  const offset = fc.nat(before.length);
  const insertion = fc.string({ unit: fc.constantFrom("x", " ", "\n") });
  const index = fc.integer({ min: 1, max: 3 });
  const property = fc.property(
    offset,
    offset,
    insertion,
    index,
    index,
    (a, b, insert, line, column) => {
      const [from, to] = [Math.min(a, b), Math.max(a, b)];
      const { after, edit } = edited({ from, to, insert }, before);
      const character = before.line(line).text[column - 1];
      const place = edit.followPlace({ line, column });
      if (place) expect(after.line(place.line).text[place.column - 1]).toBe(character);
      else expect(after.toString()).not.toContain(character);
    },
  );
  return fc.assert(property, propertyOptions);
});

test("only the names that are lines of the edited file follow it", () => {
  const names = ["Named", "p.pdll:2", "p.pdll:3", "q.pdll:3"];
  expect(followPatternNames(names, "p.pdll", edited(deleteLine(2)).edit)).toEqual({
    value: ["Named", "p.pdll:2", "q.pdll:3"],
    lost: ["p.pdll:2"],
  });
  expect(followPatternNames(names, "p.pdll", REPLACEMENT).value).toEqual(["Named", "q.pdll:3"]);
});

test("a range covers a text if only white space is left", () => {
  const text = Text.of(["", " a b", ""]);
  const ranges = [
    [2, 5],
    [2, 4],
    [3, 6],
  ];
  expect(ranges.map(([from, to]) => coversAll(text, { from, to }))).toEqual([true, false, false]);
});

test("a splice is short, and gives the new text", () => {
  const before = "a line that repeats\n".repeat(1000);
  const property = fc.property(fc.nat(before.length), fc.nat(50), fc.string(), (at, cut, added) => {
    const after = before.slice(0, at) + added + before.slice(at + cut);
    const splice = spliceBetween(before, after);
    expect(splice.middle.length).toBeLessThan(2100);
    expect(applySplice(before, splice)).toBe(after);
  });
  return fc.assert(property, propertyOptions);
});
