// Compares the WebAssembly engine with native MLIR, piece by piece.

import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import {
  CANONICALIZE_PASS,
  createNodeClient,
  createScenario,
  isError,
} from "../../build/tools/client.js";
import { startJudge, TRAVERSALS } from "./judge.js";

/** Upstream's mlir-opt has these only when it is built with MLIR's tests. */
const TEST_DIALECT = /\btest(_\w+)?\.\w|[#!]test\b|transform\.test_/;

export function listPieces(folder) {
  const files = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(".mlir"));
  return files.sort().flatMap((file) =>
    readFileSync(path.join(folder, file), "utf8")
      .split(/\/\/ -----+[ \t]*$/m)
      .map((text, index) => ({ name: `${file}#${index + 1}`, text })),
  );
}

const firstError = ({ problems }) => problems.find(isError)?.message ?? "";

async function compareWalks(client, ir, nativeWalks) {
  for (const [index, traversal] of TRAVERSALS.entries()) {
    const { walk } = await client.run(createScenario({ ir, piece: 1, walk: traversal }));
    if (String(walk?.nodes) !== String(nativeWalks[index].visits))
      return `${traversal.order}-order, ${traversal.iterator}`;
  }
  return undefined;
}

/** Gives a verdict, and for a disagreement what differs. */
async function comparePiece(judge, client, ir) {
  const [native, ours] = await Promise.all([
    judge.ask({ text: ir, walks: TRAVERSALS }),
    client.print({ ir, piece: 1 }).catch((failure) => ({ problems: [failure.problem] })),
  ]);
  if (native.crashed) return ["crashes native MLIR"];
  if (native.error !== undefined) {
    if (ours.text !== undefined) return ["only native rejects", native.error];
    if (ours.problems.some(({ kind }) => kind === "engine" || kind === "timeout"))
      return ["engine fails", firstError(ours)];
    return [
      TEST_DIALECT.test(native.error) || /`test\w*'/.test(native.error)
        ? "needs the test dialect"
        : "both reject",
    ];
  }
  if (ours.text === undefined) return ["only native accepts", firstError(ours)];
  if (ours.text !== native.printed) return ["printed text differs"];
  const walk = await compareWalks(client, ir, native.walks);
  if (walk) return ["visits differ", walk];

  const [canonical, trace] = await Promise.all([
    judge.ask({ text: ir, canonicalize: true }),
    client.run(createScenario({ ir, piece: 1, mode: "rewrite", rewrite: CANONICALIZE_PASS })),
  ]);
  if (canonical.crashed) return ["crashes native MLIR"];
  return trace.rewrite?.after.text === canonical.printed
    ? ["agree"]
    : ["canonical form differs", firstError(trace)];
}

export const AGREEING = ["agree", "both reject"];
export const APART = ["needs the test dialect", "crashes native MLIR"];

/** The pieces, each with its verdict. */
export async function comparePieces(pieces, onProgress = () => undefined) {
  const judge = startJudge();
  const client = createNodeClient();
  const results = [];
  for (const { name, text } of pieces) {
    const [verdict, detail] = await comparePiece(judge, client, text);
    results.push({ name, verdict, detail });
    onProgress(results.length);
  }
  judge.stop();
  client.cancel();
  return results;
}
