import { Block, MLIRError, Operation, wrapNode, type Context } from "../../mlir/index.js";
import { Document, PLAIN } from "../document.js";
import type { Runner } from "../runner.js";
import type { RewriteSettings, Traversal, WalkSettings } from "../schema.js";
import { isError, type Outline } from "../trace.js";
import type { Cut, Specimen } from "./cut.js";
import { erase, hoist, merge } from "./edits.js";
import { moveLines, type Move } from "./lines.js";

type Settings = WalkSettings | RewriteSettings;

function childrenOf(context: Context, node: number): number[] {
  return Array.from(context.call((session) => session.related(node, "children")));
}

function inPreOrder(context: Context, node: number): number[] {
  return [node, ...childrenOf(context, node).flatMap((child) => inPreOrder(context, child))];
}

function moveSelectors<T extends Partial<Traversal> | Settings>(settings: T, move: () => Move): T {
  const moved = Object.entries(settings).map(([key, value]: [string, unknown]) => {
    if (key === "inner" && value) return [key, moveSelectors(value as Traversal, move)];
    const isSelector = ["filter", "skip", "interrupt", "erase", "root"].includes(key);
    return [key, isSelector ? moveLines(value as string, move) : value];
  });
  return Object.fromEntries(moved) as T;
}

/** Call before the cut. What it returns gives the settings with their range after the cut. */
function followRange<T extends Settings>(context: Context, settings: T): () => T {
  if (!("range" in settings) || !settings.range) return () => settings;
  const { begin, end } = settings.range;
  const block = context.call((session) => session.findRoot(settings.root));
  const members = new Set(childrenOf(context, block).slice(begin, end));
  return () => {
    const isMember = childrenOf(context, block).map((node) => members.has(node));
    const range = {
      begin: Math.max(0, isMember.indexOf(true)),
      end: isMember.lastIndexOf(true) + 1,
    };
    return { ...settings, range };
  };
}

function edit(context: Context, { kind, nodes }: Cut): void {
  // Backwards, so that users go before what they use.
  for (const node of nodes.toReversed()) {
    if (kind === "merge") merge(wrapNode(Block, context, node));
    else (kind === "erase" ? erase : hoist)(wrapNode(Operation, context, node));
  }
}

function cutDocument(runner: Runner, document: Document, specimen: Specimen, cut: Cut) {
  const { scenario, compare } = specimen;
  if (!document.parsed) return undefined;
  const { context, root, outline } = document.parsed;
  const walk = scenario.mode === "walk" ? followRange(context, scenario.walk) : () => scenario.walk;
  const second = compare && followRange(context, compare);
  edit(context, cut);
  const verified = !document.problems(true).some(isError);
  if (verified && context.call((session) => session.verify(root)).some(isError)) return undefined;

  const printed = context.call((session) =>
    session.print(root, { ...PLAIN, generic: cut.generic }),
  );
  const input = { ir: `${printed.trimEnd()}\n`, piece: undefined };
  const after: Outline | undefined = runner.open(input).parsed?.outline;
  if (!after) return undefined;
  let known: Move | undefined;
  const move = () => (known ??= { before: outline, after, origins: inPreOrder(context, root) });
  return {
    scenario: {
      ...scenario,
      ...input,
      walk: moveSelectors(walk(), move),
      rewrite: moveSelectors(scenario.rewrite, move),
    },
    compare: second && moveSelectors(second(), move),
  };
}

/** The specimen after the cut, as MLIR prints it; nothing if that no longer verifies. */
export function applyCut(runner: Runner, specimen: Specimen, cut: Cut): Specimen | undefined {
  const document = new Document(specimen.scenario);
  try {
    return cutDocument(runner, document, specimen, cut);
  } catch (error) {
    if (error instanceof MLIRError) return undefined;
    throw error;
  } finally {
    document.dispose();
  }
}
