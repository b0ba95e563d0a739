import type { LogEntry } from "../../scenario/index.js";
import { groupsOf, remembered } from "./groups.js";

const stepsOf = remembered((logs: LogEntry[]) => Int32Array.from(logs, ({ step }) => step));

export function logsAt(logs: LogEntry[], step: number): string[] {
  return Array.from(groupsOf(stepsOf(logs))(step), (row) => logs[row]?.message ?? "");
}
