// An option is declared once. The schema, the command's flags and the page's controls are all
// made from these tables. A flag is the option's name in kebab case.

import * as v from "valibot";

/** What MLIR calls `kNoLimit`. */
export const NO_LIMIT = -1;

interface Wording {
  /** What the page calls it. */
  label: string;
  /** What its flag does, for `--help`. The flag of a switch that is on by default turns it off. */
  help: string;
}

export const count = (least: number) =>
  v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(2 ** 31 - 1));

// Stored Scenarios leave defaults out, so a default is part of the format: never change one.

export function switchOption(initial: boolean, wording: Wording) {
  return { kind: "switch", initial, schema: v.optional(v.boolean(), initial), ...wording } as const;
}

/** The first choice is the default, unless another is given. */
export function choiceOption<const Choices extends readonly [string, ...string[]]>(
  choices: Choices,
  wording: Wording,
  initial: Choices[number] = choices[0],
) {
  const schema = v.optional(v.picklist(choices), initial as never) as v.OptionalSchema<
    v.PicklistSchema<Choices, undefined>,
    Choices[number]
  >;
  return { kind: "choice", initial, choices, schema, ...wording } as const;
}

export function limitOption(initial: number, wording: Wording) {
  const limit = v.pipe(count(NO_LIMIT), v.notValue(0, "A limit is at least 1, or -1 for none"));
  return { kind: "limit", initial, schema: v.optional(limit, initial), ...wording } as const;
}

/** The selector is empty when the rule is not in use. */
export function selectorOption(wording: Wording) {
  return { kind: "selector", initial: "", schema: v.optional(v.string(), ""), ...wording } as const;
}

export type Option = Wording &
  (
    | { kind: "switch"; initial: boolean }
    | { kind: "choice"; initial: string; choices: readonly string[] }
    | { kind: "limit"; initial: number }
    | { kind: "selector"; initial: string }
  );

export type Options = Record<string, Option>;

/** The entries that these options add to an object's schema. */
export function entriesOf<Table extends Record<string, { schema: v.GenericSchema }>>(table: Table) {
  const entries = Object.entries(table).map(([name, { schema }]) => [name, schema]);
  return Object.fromEntries(entries) as { [Name in keyof Table]: Table[Name]["schema"] };
}
