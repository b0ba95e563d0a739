import * as v from "valibot";
import { LogSchema } from "./modes/log/settings.js";
import { PassesSchema } from "./modes/passes/settings.js";
import { RewriteSchema } from "./modes/rewrite/settings.js";
import { WalkSchema } from "./modes/walk/settings.js";
import { count } from "./options.js";

export * from "./modes/passes/settings.js";
export * from "./modes/rewrite/settings.js";
export * from "./modes/walk/settings.js";
export { INPUT_OPTIONS, kebabCase, NO_LIMIT, RULE, type Option, type Options } from "./options.js";

/** This is the version of the Scenario format, in files and links alike. */
export const FORMAT_VERSION = 1;

/**
 * As the number of a `piece`, this means all the pieces of a test file at once. It is never stored.
 */
export const WHOLE_TEXT = 0;

/**
 * To add a mode, add its name here and its settings below. The compiler then finds each table that
 * needs an entry.
 */
export const MODE_NAMES = ["walk", "rewrite", "passes", "log"] as const;

/** A dialect is a file of ODS or IRDL. Without a source, it is the name of a linked dialect. */
const DialectSchema = v.strictObject({ name: v.string(), source: v.optional(v.string()) });

export const ScenarioSchema = v.strictObject({
  version: v.optional(v.literal(FORMAT_VERSION), FORMAT_VERSION),
  /** This is the text as it was pasted, before any clean-up. */
  ir: v.string(),
  /** Messages call the text by this name. */
  name: v.optional(v.string(), "input.mlir"),
  /** This chooses a piece of a split test file or of a log of dumps, counted from 1. */
  piece: v.optional(count(1)),
  /** The Scenario has these dialects besides MLIR's own. */
  dialects: v.optional(v.array(DialectSchema), () => []),
  /**
   * The mode says which of the settings below run. The others are kept for when the user switches
   * back.
   */
  mode: v.optional(v.picklist(MODE_NAMES), "walk"),
  walk: v.optional(WalkSchema, {}),
  rewrite: v.optional(RewriteSchema, {}),
  passes: v.optional(PassesSchema, {}),
  log: v.optional(LogSchema, {}),
});

const STEP_KIND_NAMES = [
  "pattern",
  "fold",
  "dead-code",
  "constant",
  "unreachable-blocks",
  "region-simplification",
  "pipeline",
  "pass",
  "driver",
  "legalization",
  "transform",
] as const;

export const ViewSchema = v.strictObject({
  /**
   * This is the selected visit or rewrite step, from 0. PDL patterns that did not match are not
   * counted.
   */
  step: v.optional(count(0)),
  /** This selects one of the mismatches that come just before `step` instead, counted from 0. */
  mismatch: v.optional(count(0)),
  /** `step` and `node` belong to this side of a comparison. It is absent for side A. */
  side: v.optional(v.picklist(["a", "b"])),
  /**
   * This is the node that was picked to ask why: its row in the Outline, or the id that the run
   * gave it.
   */
  node: v.optional(count(0)),
  /** This says which steps are listed. It is absent while the list is as it is at first. */
  steps: v.optional(
    v.strictObject({
      show: v.optional(v.picklist(["changes", "applied", "failed", "all"]), "changes"),
      query: v.optional(v.string(), ""),
      kind: v.optional(v.picklist(STEP_KIND_NAMES)),
      pattern: v.optional(v.string()),
    }),
  ),
  /** These second settings are shown side by side with the Scenario's own. */
  compareWalk: v.optional(WalkSchema),
  compareRewrite: v.optional(RewriteSchema),
  comparePasses: v.optional(PassesSchema),
  compareLog: v.optional(LogSchema),
});

export type ModeName = (typeof MODE_NAMES)[number];
export type Scenario = v.InferOutput<typeof ScenarioSchema>;
export type ScenarioInput = v.InferInput<typeof ScenarioSchema>;
export type AddedDialect = Scenario["dialects"][number];
export type Settings = Scenario[ModeName];
export type View = v.InferOutput<typeof ViewSchema>;

/** Fills in the defaults, which are MLIR's own. */
export function createScenario(input: ScenarioInput): Scenario {
  return v.parse(ScenarioSchema, input);
}
