// This file holds what is known of a log's dumps without their texts.

import type { Banner } from "./dumps.js";
import type { LogMessage } from "./messages.js";

export type { LogMessage };

export interface Dump extends Banner {
  /** The dump's banner is on this line, counted from 1. */
  line: number;
  /**
   * This is the index of the latest earlier dump that showed the same operation, or a part of it.
   */
  previous: number | null;
  /** Whether the dump differs from the previous one in more than its numbering. */
  changed: boolean;
  messages: LogMessage[];
}

/**
 * An event says that a searched text came or went at a dump. Its kind is `present` if the first
 * dump of an operation already has the text.
 */
export interface LogEvent {
  dump: number;
  kind: "present" | "appears" | "disappears";
}

export function statusOf({ failed, previous, changed }: Dump) {
  return failed ? "failed" : previous === null ? "first" : changed ? "changed" : "unchanged";
}

const passOf = ({ argument, pass }: Dump) => argument || pass;

export function titleOf(dump: Dump): string {
  return dump.when === "output" ? "the output" : `${dump.when} ${passOf(dump)}`;
}

export function subjectOf({ operation, symbol }: Dump): string {
  return `${operation} ${symbol}`.trim();
}

/** Returns what made a dump differ from its previous one, as far as the log tells. */
export function causeOf(dumps: Dump[], index: number): string {
  const dump = dumps[index];
  const previous = dumps[dump?.previous ?? -1];
  if (dump?.when === "after") return passOf(dump);
  return previous?.when === "before" ? passOf(previous) : "a pass that was not dumped";
}

export function describeEvent(dumps: Dump[], { dump, kind }: LogEvent): string {
  const subject = dumps[dump] ? subjectOf(dumps[dump]) : "";
  return kind === "present"
    ? `is already in the first dump of ${subject}`
    : `${kind} in ${causeOf(dumps, dump)}, on ${subject}`;
}

/**
 * Returns a pipeline that runs the dump's pass on its kind of operation. It has no options, because
 * a banner shows none.
 */
export function pipelineOf({ argument, operation }: Dump): string | undefined {
  if (!argument) return undefined;
  return `builtin.module(${operation === "builtin.module" ? argument : `${operation}(${argument})`})`;
}
