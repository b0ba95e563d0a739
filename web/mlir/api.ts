// What the package exports and a script is given.

export { Attribute, FloatAttr, IntegerAttr, StringAttr, Type, TypeAttr } from "./attributes.js";
export type { AttributeLike, AttributeValue, TypeLike } from "./attributes.js";
export type { Note, Place, Problem } from "./bindings.js";
export type { RewriteListener } from "./callbacks.js";
export type { Context } from "./context.js";
export {
  applyPatternsAndFoldGreedily,
  GreedyRewriteConfig,
  GreedyRewriteStrictness,
  GreedySimplifyRegionLevel,
  walkAndApplyPatterns,
  type DriverOptions,
} from "./drivers.js";
export { ConvergenceError, EngineError, HazardError, MLIRError } from "./errors.js";
export { Block, InsertionPoint, Operation, Region, Value, walkWithFilter } from "./ir.js";
export type { OperationDescription, PrintOptions } from "./ir.js";
export { Module } from "./module.js";
export { FrozenRewritePatternSet, RewritePatternSet, type PatternFunction } from "./patterns.js";
export { PDLModule, PDLResultList, type PDLFunction, type PDLValue } from "./pdl.js";
export { PatternRewriter } from "./rewriter.js";
export { WalkIterator, WalkOrder, WalkResult, type WalkOptions, type WalkStage } from "./walk.js";
