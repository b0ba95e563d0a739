import type { ModeEntry } from "../mode.js";
import { statusOf, subjectOf, titleOf } from "./words.js";

export const LOG_MODE: ModeEntry<"log"> = {
  noun: "log",
  rowNoun: "dump",
  usedPart: () => ({}),
  compareField: "compareLog",
  findConflict: () => undefined,
  sourceFiles: () => [],
  account: ({ dumps }) => ({
    title: "Dumps",
    cellsOf(row) {
      const dump = dumps[row];
      return dump ? [titleOf(dump), subjectOf(dump), statusOf(dump)] : [];
    },
  }),
  simplifications: () => [],
  summary: () => "",
  tally: () => undefined,
};
