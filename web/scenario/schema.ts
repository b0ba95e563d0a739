import * as v from "valibot";

/** The version of the Scenario format, in files and links alike. */
export const FORMAT_VERSION = 1;

/** What MLIR calls `kNoLimit`. */
export const NO_LIMIT = -1;

export const UNITS = ["op", "block", "region"] as const;
export const ORDERS = ["post", "pre"] as const;
export const ITERATORS = ["forward", "reverse", "forward-dominance", "reverse-dominance"] as const;
export const DRIVERS = ["greedy", "walk"] as const;
export const STRICTNESSES = ["any", "existing-and-new", "existing"] as const;
export const REGION_SIMPLIFICATIONS = ["disabled", "normal", "aggressive"] as const;
export const PATTERN_LANGUAGES = ["pdll", "pdl", "js"] as const;

// Stored Scenarios leave defaults out, so a default below is part of the format: never change one.
const flag = (initial: boolean) => v.optional(v.boolean(), initial);
const count = (least: number) =>
  v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(2 ** 31 - 1));
const limit = (initial: number) =>
  v.optional(
    v.pipe(count(NO_LIMIT), v.notValue(0, "A limit is at least 1, or -1 for none")),
    initial,
  );
/** Empty when the rule is not in use. */
const selector = v.optional(v.string(), "");

const traversalEntries = {
  unit: v.optional(v.picklist(UNITS), "op"),
  order: v.optional(v.picklist(ORDERS), "post"),
  iterator: v.optional(v.picklist(ITERATORS), "forward"),
  stages: flag(false),
  filter: selector,
  skip: selector,
  interrupt: selector,
};

const TraversalSchema = v.strictObject(traversalEntries);

const ScriptSchema = v.strictObject({
  name: v.optional(v.string(), "script.js"),
  source: v.string(),
});

export const WalkSchema = v.strictObject({
  ...traversalEntries,
  erase: selector,
  root: selector,
  /** With a block as the root: its operations from index `begin` up to, but without, `end`. */
  range: v.optional(v.strictObject({ begin: count(0), end: count(0) })),
  /** A walk that every callback starts from what it visits, before it applies its own rules. */
  inner: v.optional(TraversalSchema),
  /** Runs in place of the traversal and its rules; `root` and `verify` still hold. */
  script: v.optional(ScriptSchema),
  /** When off, IR that does not verify is used all the same, with the verifier's warnings. */
  verify: flag(true),
});

const PatternFileSchema = v.strictObject({
  name: v.string(),
  language: v.picklist(PATTERN_LANGUAGES),
  source: v.string(),
  enabled: flag(true),
});

export const RewriteSchema = v.strictObject({
  driver: v.optional(v.picklist(DRIVERS), "greedy"),
  canonicalize: flag(false),
  patterns: v.optional(v.array(PatternFileSchema), () => []),
  /** Names of single patterns that are switched off, as the Trace spells them. */
  disabled: v.optional(v.array(v.string()), () => []),
  topDown: flag(false),
  maxIterations: limit(10),
  maxRewrites: limit(NO_LIMIT),
  fold: flag(true),
  cseConstants: flag(true),
  strictness: v.optional(v.picklist(STRICTNESSES), "any"),
  regionSimplify: v.optional(v.picklist(REGION_SIMPLIFICATIONS), "aggressive"),
  check: flag(false),
  root: selector,
  verify: flag(true),
});

export const ScenarioSchema = v.strictObject({
  version: v.optional(v.literal(FORMAT_VERSION), FORMAT_VERSION),
  /** The text as it was pasted, before any clean-up. */
  ir: v.string(),
  /** What messages call the text. */
  name: v.optional(v.string(), "input.mlir"),
  /** Which piece of a split test file or a log of dumps, from 1. */
  piece: v.optional(count(1)),
  /** Which of the two settings below runs. The other is kept for when the user switches back. */
  mode: v.optional(v.picklist(["walk", "rewrite"]), "walk"),
  walk: v.optional(WalkSchema, {}),
  rewrite: v.optional(RewriteSchema, {}),
});

export const ViewSchema = v.strictObject({
  /** The selected visit or rewrite step, from 0. */
  step: v.optional(count(0)),
  /** Second settings, shown side by side with the Scenario's. */
  compareWalk: v.optional(WalkSchema),
  compareRewrite: v.optional(RewriteSchema),
});

export type Traversal = v.InferOutput<typeof TraversalSchema>;
export type Script = v.InferOutput<typeof ScriptSchema>;
export type WalkSettings = v.InferOutput<typeof WalkSchema>;
export type PatternFile = v.InferOutput<typeof PatternFileSchema>;
export type RewriteSettings = v.InferOutput<typeof RewriteSchema>;
export type Scenario = v.InferOutput<typeof ScenarioSchema>;
export type ScenarioInput = v.InferInput<typeof ScenarioSchema>;
export type View = v.InferOutput<typeof ViewSchema>;

/** Fills in the defaults, which are MLIR's own. */
export function createScenario(input: ScenarioInput): Scenario {
  return v.parse(ScenarioSchema, input);
}

/** With these, the greedy driver does what `mlir-opt --canonicalize` does. */
export const CANONICALIZE_PASS = {
  driver: "greedy",
  canonicalize: true,
  topDown: true,
  maxIterations: 10,
  maxRewrites: NO_LIMIT,
  fold: true,
  cseConstants: true,
  strictness: "any",
  regionSimplify: "normal",
} as const satisfies Partial<RewriteSettings>;
