import type { Command } from "commander";
import type { ModeName, Outline, Results } from "../../scenario/index.js";

export type Flags = Record<string, unknown>;

/** What `--json` prints besides the problems and the logs. */
export interface Json {
  /** The name of the array that has an item for each row of the result. */
  listName: string;
  item: (row: number) => object;
  fields: object;
}

/** A mode as a command. */
export interface CommandEntry<Mode extends ModeName> {
  name: string;
  description: string;
  addFlags: (command: Command) => Command;
  /** The settings that `flags`, which are the command's own, stand for. Defaults may be left out. */
  settingsOf: (flags: Flags, command: Command) => Promise<Flags>;
  /** The files besides the IR that the flags name. */
  pathsOf: (flags: Flags) => string[];
  print: (result: Results[Mode], outline: Outline) => Promise<void>;
  json: (result: Results[Mode], outline: Outline) => Json;
  /** What `--json` prints when the engine died before the run began. */
  emptyJson: object;
}
