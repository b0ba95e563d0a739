import type { IndexRange, Traversal, WalkRequest } from "./bindings.js";
import { describeValue, enumeration } from "./errors.js";
import { Exceptions, wrapNode, type Handle, type HandleClass } from "./handle.js";

// The members are strings, so that a callback that happens to return a number is noticed.
export const WalkOrder = enumeration("WalkOrder", { PRE_ORDER: "pre", POST_ORDER: "post" });
export const WalkResult = enumeration("WalkResult", {
  ADVANCE: "advance",
  INTERRUPT: "interrupt",
  SKIP: "skip",
});
export const WalkIterator = enumeration("WalkIterator", {
  FORWARD: "forward",
  REVERSE: "reverse",
  FORWARD_DOMINANCE: "forward-dominance",
  REVERSE_DOMINANCE: "reverse-dominance",
});

export type WalkOrder = (typeof WalkOrder)[keyof typeof WalkOrder];
export type WalkResult = (typeof WalkResult)[keyof typeof WalkResult];
export type WalkIterator = (typeof WalkIterator)[keyof typeof WalkIterator];

/** A callback that returns nothing lets the walk advance. */
// eslint-disable-next-line @typescript-eslint/no-invalid-void-type -- a callback may have no return
export type WalkReturn = WalkResult | void;

export interface WalkOptions {
  iterator?: WalkIterator;
  /**
   * This chooses the `NoGraphRegions` form of a dominance iterator, with which a graph region
   * throws a hazard.
   */
  noGraphRegions?: boolean;
  /** The callback sees only what this selector matches. It is tested in C++. */
  filter?: string;
  /**
   * A walk from a block covers only its operations from index `begin` up to, but not including,
   * `end`.
   */
  range?: IndexRange;
}

/** A WalkStage says where a stage walk is. An operation with N regions is visited N + 1 times. */
export interface WalkStage {
  nextRegion: number;
  isBeforeAllRegions: boolean;
  isAfterAllRegions: boolean;
}

/** The results are in the order in which the engine numbers them. */
const RESULTS = [WalkResult.ADVANCE, WalkResult.SKIP, WalkResult.INTERRUPT] as const;
const ADVANCE = 0;
/** This result interrupts the walk, and tells the Trace that the callback did not ask for it. */
export const STOPPED = 3;

/**
 * Returns a member of an enumeration, and throws on any other value, since scripts have no compiler
 * to catch that.
 */
export function member<T>(name: string, members: Record<string, T>, given: T): T {
  if (Object.values(members).includes(given)) return given;
  const names = Object.keys(members).map((key) => `${name}.${key}`);
  throw new TypeError(`Expected one of ${names.join(", ")}, got ${describeValue(given)}.`);
}

function encode(result: unknown): number {
  const code = RESULTS.indexOf(result as WalkResult);
  if (code >= 0) return code;
  throw new TypeError(
    `A walk's callback returns WalkResult.ADVANCE, SKIP, INTERRUPT or nothing, but this one returned ${describeValue(result)}.`,
  );
}

export interface WalkPlan extends WalkOptions {
  unit: Traversal["unit"];
  order?: WalkOrder | undefined;
  stages?: boolean;
  names?: string[];
}

export function runWalk<T extends Handle>(
  root: Handle,
  type: HandleClass<T>,
  plan: WalkPlan,
  callback: (node: T, stage?: number) => WalkReturn,
): WalkResult {
  if (typeof callback !== "function")
    throw new TypeError(`Expected a callback, got ${describeValue(callback)}.`);
  const request: WalkRequest = {
    root: root.id,
    traversal: {
      unit: plan.unit,
      order: member("WalkOrder", WalkOrder, plan.order ?? WalkOrder.POST_ORDER),
      iterator: member("WalkIterator", WalkIterator, plan.iterator ?? WalkIterator.FORWARD),
      stages: plan.stages ?? false,
      noGraphRegions: plan.noGraphRegions ?? false,
    },
    range: plan.range,
    names: plan.names,
    selector: plan.filter ?? "",
  };
  const { context } = root;
  const exceptions = new Exceptions();
  const visit = (id: number, stage: number) => {
    try {
      const node = wrapNode(type, context, id);
      const result = stage < 0 ? callback(node) : callback(node, stage);
      return result === undefined ? ADVANCE : encode(result);
    } catch (error) {
      exceptions.hold(error);
      return STOPPED;
    }
  };
  const code = context.walk((session) => session.walk(request, visit));
  exceptions.rethrow();
  return RESULTS[code] ?? WalkResult.INTERRUPT;
}
