import * as v from "valibot";
import { choiceOption, count, entriesOf, selectorOption, switchOption } from "../../options.js";

export const UNITS = ["op", "block", "region"] as const;
export const ORDERS = ["post", "pre"] as const;
export const ITERATORS = ["forward", "reverse", "forward-dominance", "reverse-dominance"] as const;

/** What an outer and an inner walk both have. */
export const TRAVERSAL_OPTIONS = {
  unit: choiceOption(UNITS, { label: "Unit", help: "what the callback is given" }),
  order: choiceOption(ORDERS, { label: "Order", help: "call back after or before what is inside" }),
  iterator: choiceOption(ITERATORS, { label: "Iterator", help: "the order among siblings" }),
  stages: switchOption(false, {
    label: "Stages",
    help: "call back before, between and after regions",
  }),
  filter: selectorOption({ label: "Filter", help: "call back only on these" }),
  skip: selectorOption({ label: "Skip", help: "return skip on these" }),
  interrupt: selectorOption({ label: "Interrupt", help: "return interrupt on these" }),
};

export const WALK_OPTIONS = {
  ...TRAVERSAL_OPTIONS,
  erase: selectorOption({ label: "Erase", help: "erase these" }),
  root: selectorOption({ label: "Root", help: "start from the first match in pre-order" }),
};

const TraversalSchema = v.strictObject(entriesOf(TRAVERSAL_OPTIONS));

const ScriptSchema = v.strictObject({
  name: v.optional(v.string(), "script.js"),
  source: v.string(),
});

export const WalkSchema = v.strictObject({
  ...entriesOf(WALK_OPTIONS),
  /** With a block as the root: its operations from index `begin` up to, but without, `end`. */
  range: v.optional(v.strictObject({ begin: count(0), end: count(0) })),
  /** A walk that every callback starts from what it visits, before it applies its own rules. */
  inner: v.optional(TraversalSchema),
  /** Runs in place of the traversal and its rules; `root` and `verify` still hold. */
  script: v.optional(ScriptSchema),
  /** When this is off, the verifier never runs. */
  verify: v.optional(v.boolean(), true),
});

export type Traversal = v.InferOutput<typeof TraversalSchema>;
export type Script = v.InferOutput<typeof ScriptSchema>;
export type WalkSettings = v.InferOutput<typeof WalkSchema>;
