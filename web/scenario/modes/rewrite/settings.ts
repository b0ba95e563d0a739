import * as v from "valibot";
import {
  choiceOption,
  entriesOf,
  INPUT_OPTIONS,
  limitOption,
  NO_LIMIT,
  selectorOption,
  switchOption,
  type Options,
} from "../../options.js";

export const DRIVERS = ["greedy", "walk"] as const;
export const STRICTNESSES = ["any", "existing-and-new", "existing"] as const;
export const REGION_SIMPLIFICATIONS = ["disabled", "normal", "aggressive"] as const;
export const PATTERN_LANGUAGES = ["pdll", "pdl", "js"] as const;

export type Driver = (typeof DRIVERS)[number];

export const GREEDY_OPTIONS = {
  topDown: switchOption(false, {
    label: "Top-down",
    help: "seed the worklist in pre-order",
    hint: "Take operations off the worklist from the top down, instead of from the bottom up.",
  }),
  maxIterations: limitOption(10, { label: "Max iterations", help: "give up after this many" }),
  maxRewrites: limitOption(NO_LIMIT, { label: "Max rewrites", help: "in each iteration" }),
  fold: switchOption(true, {
    label: "Fold",
    help: "do not fold",
    hint: "Try each operation's folder before the patterns.",
  }),
  cseConstants: switchOption(true, {
    label: "CSE constants",
    help: "do not merge or move constants",
    hint: "Merge equal constants, and move them up.",
  }),
  strictness: choiceOption(STRICTNESSES, {
    label: "Strictness",
    help: "which operations may join the worklist",
    hint: "Which operations may go on the worklist.",
  }),
  regionSimplify: choiceOption(
    REGION_SIMPLIFICATIONS,
    { label: "Region simplification", help: "how far to simplify blocks after each iteration" },
    "aggressive",
  ),
};

interface DriverEntry {
  /** The options that mean something to this driver alone. */
  options: Options;
  /** The driver that it is compared with, unless the user chooses. */
  rival: Driver;
  /** What to tell a user who runs it without patterns, if it then does nothing. */
  withoutPatterns?: string;
}

export const DRIVER_TABLE: Record<Driver, DriverEntry> = {
  greedy: { options: GREEDY_OPTIONS, rival: "walk" },
  walk: {
    options: {},
    rival: "greedy",
    withoutPatterns:
      "there are no patterns, and the walk driver does nothing else: it does not fold or remove dead code",
  },
};

/** What every driver has. */
export const REWRITE_OPTIONS = {
  driver: choiceOption(DRIVERS, {
    label: "Driver",
    help: "what applies the patterns",
    hint: "applyPatternsGreedily goes on until nothing changes; walkAndApplyPatterns makes one pass.",
    names: { greedy: "Greedy driver", walk: "Walk driver" },
  }),
  canonicalize: switchOption(false, {
    label: "Canonicalization patterns",
    help: "add the dialects' canonicalization patterns",
    hint: "Those of the dialects that the IR uses.",
  }),
  check: switchOption(false, {
    label: "Check",
    help: "verify after each step, and check what patterns report",
    hint: "Hold each pattern to the rewriter's contract, and with Verify, verify the IR after every step.",
  }),
  root: selectorOption({
    label: "Root",
    help: "rewrite inside the first match in pre-order",
    hint: "Only what is inside the first match is rewritten.",
    placeholder: "e.g. @main",
  }),
};

const PatternFileSchema = v.strictObject({
  name: v.string(),
  language: v.picklist(PATTERN_LANGUAGES),
  source: v.string(),
  enabled: v.optional(v.boolean(), true),
});

export const RewriteSchema = v.strictObject({
  ...entriesOf(REWRITE_OPTIONS),
  patterns: v.optional(v.array(PatternFileSchema), () => []),
  /** Names of single patterns that are switched off, as the Trace spells them. */
  disabled: v.optional(v.array(v.string()), () => []),
  ...entriesOf(GREEDY_OPTIONS),
  ...entriesOf(INPUT_OPTIONS),
});

export type PatternFile = v.InferOutput<typeof PatternFileSchema>;
export type RewriteSettings = v.InferOutput<typeof RewriteSchema>;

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
