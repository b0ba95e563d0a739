import type { Command } from "commander";
import type { Scenario } from "../../scenario/index.js";
import type { EngineClient } from "../../worker/index.js";

export type Flags = Record<string, unknown>;

/** How a command was called, besides what its Scenario holds. */
export interface Call {
  client: EngineClient;
  json: boolean;
  /** Whether to print each visit's text, or each step. */
  isDetailed?: boolean;
  /** How the user wrote the files, of which a Scenario has only the names. */
  paths: string[];
}

export function outputFlags({ json, text, steps }: Flags): Pick<Call, "json" | "isDetailed"> {
  return { json: json === true, isDetailed: text === true || steps === true };
}

/** A mode as a command. */
export interface CommandEntry {
  name: string;
  description: string;
  addFlags: (command: Command) => Command;
  /** The flag that sets `isDetailed`, and its help. */
  detailFlag?: [flag: string, help: string];
  /** It may go to other people in a link, so it has the names of files and not where they were. */
  scenarioOf: (command: Command, client: EngineClient) => Promise<Scenario>;
  /** Runs the command, and returns the exit status. */
  run: (command: Command, client: EngineClient) => Promise<number>;
  /** Prints what the command that made the Scenario prints, and returns the exit status. */
  replay: (scenario: Scenario, call: Call) => Promise<number>;
}
