export const EXPORT_FORMATS = ["cpp", "python", "lit", "markdown"] as const;

export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export type Exported = { text: string; fileName: string } | { refusal: string };

/** Only the walk's or the driver's own lines, in each language. */
export type Snippets = Record<"cpp" | "python", { text: string } | { refusal: string }>;

/** The target cannot express the Scenario. The message says why. */
export class Refusal extends Error {}

const ENDINGS = { cpp: ".cpp", python: ".py", lit: ".test.mlir", markdown: ".md" };

/**
 * Safe in a shell command. The mode keeps it from being the name of the input, or of a module
 * that Python would then fail to import.
 */
export function fileNameOf(name: string, mode: string, format: ExportFormat): string {
  const base = name.split(/[/\\]/).at(-1) ?? "";
  const words = base.replace(/\.\w+$/, "").match(/[A-Za-z0-9]+/g) ?? ["input"];
  return `${words.join("-").slice(0, 60)}-${mode}${ENDINGS[format]}`;
}
