// MLIR has no list of a pass's options but the one that it prints for `--help`.

export interface OptionInfo {
  name: string;
  description: string;
  /** This is the type of the option's value, such as `long`. A switch has none. */
  type?: string | undefined;
  /** These are the values that the option can have, if they are few. */
  choices: { name: string; description: string }[];
}

export interface PassInfo {
  name: string;
  description: string;
  isPipeline: boolean;
  options: OptionInfo[];
}

export interface PassCatalogue {
  passes: PassInfo[];
  /** These are the other flags of mlir-opt. */
  flags: OptionInfo[];
}

const ENTRY = /^( +)(--?|=)([^\s=[]+)(?:\[?=<([^>]*)>\]?)? +- +(.*)$/;
const [FLAG_INDENT, PASS_INDENT] = [2, 6];

export function readCatalogue(help: string): PassCatalogue {
  const catalogue: PassCatalogue = { passes: [], flags: [] };
  let isPipeline = false;
  let latest: OptionInfo | undefined;
  for (const line of help.split("\n")) {
    isPipeline ||= line.trim() === "Pass Pipelines:";
    const [, indent, sign, name = "", type, description = ""] = ENTRY.exec(line) ?? [];
    if (indent === undefined) continue;
    if (sign === "=") {
      latest?.choices.push({ name, description });
    } else if (indent.length === PASS_INDENT) {
      catalogue.passes.push({ name, description, isPipeline, options: [] });
    } else {
      latest = { name, description, type, choices: [] };
      const list =
        indent.length === FLAG_INDENT ? catalogue.flags : catalogue.passes.at(-1)?.options;
      list?.push(latest);
    }
  }
  return catalogue;
}
