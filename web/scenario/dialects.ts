// The dialects that a Scenario adds. The engine has one set of them at a time.

import linked from "../../build/generated/linked-dialects.js";
import { setDialects } from "../mlir/load.js";
import { checkScriptEncoding } from "./encoding.js";
import type { AddedDialect } from "./schema.js";
import type { Problem } from "./trace.js";

interface DialectsInUse {
  key: string;
  /** Why they could not be added, or what of them is not in effect. */
  problems: Problem[];
}

let inUse: DialectsInUse = { key: "[]", problems: [] };

/** It stays the same object for as long as the dialects stay the same. */
export const dialectsInUse = () => inUse;

/** Call before a text is parsed. Reading a `.td` file takes a while, so it is done only once. */
export async function prepareDialects(dialects: AddedDialect[] = []): Promise<void> {
  const key = JSON.stringify(dialects);
  if (key === inUse.key) return;
  const unreadable = dialects.flatMap(({ name, source = "" }) =>
    checkScriptEncoding({ name, source }),
  );
  const problems = await setDialects(unreadable.length > 0 ? [] : dialects);
  inUse = { key, problems: [...unreadable, ...problems] };
}

/** Turns the parser's error about a dialect that is only switched off into an offer. */
export function offerLinkedDialect(problem: Problem): Problem {
  const [error, dialect = ""] =
    /^Dialect [`']([^']+)' not found for custom op '[^']*'/.exec(problem.message) ?? [];
  if (!linked.includes(dialect)) return problem;
  const message = `${error ?? ""}. The ${dialect} dialect is here, but switched off.`;
  return { ...problem, message, remedy: "dialect", dialect };
}
