import type { RewriteOptions } from "./bindings.js";
import { createCallbacks, type RewriteListener } from "./callbacks.js";
import { ConversionTarget } from "./conversion.js";
import { createProblem, describeValue, enumeration, toError } from "./errors.js";
import { Operation } from "./ir.js";
import { Module } from "./module.js";
import { FrozenRewritePatternSet } from "./patterns.js";
import { member } from "./walk.js";

export const GreedyRewriteStrictness = enumeration("GreedyRewriteStrictness", {
  ANY_OP: "any",
  EXISTING_AND_NEW_OPS: "existing-and-new",
  EXISTING_OPS: "existing",
});
export const GreedySimplifyRegionLevel = enumeration("GreedySimplifyRegionLevel", {
  DISABLED: "disabled",
  NORMAL: "normal",
  AGGRESSIVE: "aggressive",
});

export type GreedyRewriteStrictness = RewriteOptions["strictness"];
export type GreedySimplifyRegionLevel = RewriteOptions["regionSimplify"];

/** Holds the greedy driver's options, which start with MLIR's defaults. */
export class GreedyRewriteConfig {
  static readonly NO_LIMIT = -1;

  maxIterations = 10;
  /** This limits the rewrites of each iteration. Folds and dead code removal do not count. */
  maxNumRewrites = -1;
  useTopDownTraversal = false;
  enableFolding = true;
  strictness: GreedyRewriteStrictness = GreedyRewriteStrictness.ANY_OP;
  regionSimplificationLevel: GreedySimplifyRegionLevel = GreedySimplifyRegionLevel.AGGRESSIVE;
  enableConstantCse = true;

  constructor(settings: Partial<GreedyRewriteConfig> = {}) {
    for (const name of Object.keys(settings)) {
      if (!(name in this))
        throw new TypeError(
          `GreedyRewriteConfig has no "${name}"; it has ${Object.keys(this).join(", ")}.`,
        );
    }
    Object.assign(Object.seal(this), settings);
  }
}

export interface DriverOptions {
  listener?: RewriteListener;
  /**
   * With this set, the driver verifies after every step, and throws when a pattern breaks the rules
   * of the pattern API.
   */
  check?: boolean;
}

function limit(name: string, value: number): number {
  if (Number.isInteger(value) && (value > 0 || value === GreedyRewriteConfig.NO_LIMIT))
    return Math.min(value, 2 ** 31 - 1);
  throw new RangeError(
    `${name} is at least 1, or GreedyRewriteConfig.NO_LIMIT, not ${describeValue(value)}.`,
  );
}

function apply(
  driver: RewriteOptions["driver"],
  target: Operation | Module,
  patterns: FrozenRewritePatternSet,
  config: GreedyRewriteConfig,
  { listener, check = false }: DriverOptions,
  conversion?: { legality: ConversionTarget; full: boolean },
): void {
  const root = target instanceof Module ? target.operation : target;
  if (!((root as unknown) instanceof Operation))
    throw new TypeError(`Expected Operation or Module, got ${describeValue(root)}.`);
  if (!((patterns as unknown) instanceof FrozenRewritePatternSet)) {
    throw new TypeError(`Expected the result of freeze(), got ${describeValue(patterns)}.`);
  }
  const options: RewriteOptions = {
    driver,
    topDown: config.useTopDownTraversal,
    maxIterations: limit("maxIterations", config.maxIterations),
    maxRewrites: limit("maxNumRewrites", config.maxNumRewrites),
    fold: config.enableFolding,
    cseConstants: config.enableConstantCse,
    strictness: member("GreedyRewriteStrictness", GreedyRewriteStrictness, config.strictness),
    regionSimplify: member(
      "GreedySimplifyRegionLevel",
      GreedySimplifyRegionLevel,
      config.regionSimplificationLevel,
    ),
    legal: "",
    illegal: "",
    full: conversion?.full ?? false,
    check,
    trace: false,
    replay: undefined,
    verifyAfter: new Int32Array(),
  };
  const { sources, onPattern, onNative, onNotice, rethrow } = createCallbacks(
    root.context,
    patterns,
    listener,
    conversion?.legality.rules,
  );
  const request = {
    root: root.id,
    patterns: { ...sources, disabled: [] },
    options,
    hasListener: listener !== undefined,
  };
  const { problem, ending } = root.context.call((session) =>
    session.rewrite(request, onPattern, onNative, onNotice),
  );
  rethrow();
  if (problem) throw toError(problem);
  if (ending === "out-of-iterations") {
    throw toError(
      createProblem(
        "convergence",
        `the rewrite did not converge in ${config.maxIterations} iteration(s)`,
      ),
    );
  }
}

/** Runs MLIR's greedy driver, and throws a ConvergenceError unless it reaches a fixpoint. */
export function applyPatternsAndFoldGreedily(
  target: Operation | Module,
  patterns: FrozenRewritePatternSet,
  config: Partial<GreedyRewriteConfig> = {},
  options: DriverOptions = {},
): void {
  apply("greedy", target, patterns, new GreedyRewriteConfig(config), options);
}

/** Runs MLIR's walk driver: one post-order pass, with no folding and no revisiting. */
export function walkAndApplyPatterns(
  target: Operation | Module,
  patterns: FrozenRewritePatternSet,
  options: DriverOptions = {},
): void {
  apply("walk", target, patterns, new GreedyRewriteConfig(), options);
}

function conversionDriver(full: boolean) {
  return (
    root: Operation | Module,
    target: ConversionTarget,
    patterns: FrozenRewritePatternSet,
    options: DriverOptions = {},
  ): void => {
    if (!((target as unknown) instanceof ConversionTarget))
      throw new TypeError(`Expected ConversionTarget, got ${describeValue(target)}.`);
    const conversion = { legality: target, full };
    apply("conversion", root, patterns, new GreedyRewriteConfig(), options, conversion);
  };
}

/** Converts what it can, and throws an MLIRError if an operation that is illegal would be left. */
export const applyPartialConversion = conversionDriver(false);

/**
 * Works as `applyPartialConversion` does, but also fails on an operation that no rule makes legal.
 */
export const applyFullConversion = conversionDriver(true);
