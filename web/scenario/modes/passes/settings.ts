import * as v from "valibot";
import { entriesOf, INPUT_OPTIONS, switchOption } from "../../options.js";

/** A problem in the pipeline's own text has this as its source. */
export const PIPELINE_SOURCE = "pipeline";

export const PASSES_OPTIONS = {
  strict: switchOption(false, {
    label: "Registered dialects only",
    help: "refuse operations of unregistered dialects",
    hint: "Refuse operations of unknown dialects, as mlir-opt does without --allow-unregistered-dialect.",
  }),
};

const NamedFileSchema = v.strictObject({ name: v.string(), source: v.string() });

export const PassesSchema = v.strictObject({
  /**
   * The pipeline is kept as it was typed: as flags, a textual pipeline, a whole command or a RUN
   * line.
   */
  pipeline: v.optional(v.string(), ""),
  /** These are the files that the pipeline names, such as a library of transform scripts. */
  files: v.optional(v.array(NamedFileSchema), () => []),
  ...entriesOf(PASSES_OPTIONS),
  ...entriesOf(INPUT_OPTIONS),
});

export type NamedFile = v.InferOutput<typeof NamedFileSchema>;
export type PassesSettings = v.InferOutput<typeof PassesSchema>;
