import type { Context } from "./context.js";
import { describeValue, EngineError } from "./errors.js";

/** Names something in the engine by an id. It never holds a pointer. */
export abstract class Handle {
  // Declared only, so that each is written once: a walk makes a handle for every operation.
  declare readonly context: Context;
  /** @internal */
  declare readonly id: number;

  /** @internal */
  constructor(context: Context, id: number) {
    this.context = context;
    this.id = id;
  }
}

export type HandleClass<T extends Handle> = new (context: Context, id: number) => T;

/** The one object for the operation, region, block or value of this id. */
export function wrapNode<T extends Handle>(type: HandleClass<T>, context: Context, id: number): T {
  return (context.nodes[id] ??= new type(context, id)) as T;
}

/** The one object for the attribute or type of this id. */
export function wrapElement<T extends Handle>(
  type: HandleClass<T>,
  context: Context,
  id: number,
): T {
  return (context.elements[id] ??= new type(context, id)) as T;
}

/** The id of an argument, which has to be of the right class and context. */
export function idOf<T extends Handle>(type: HandleClass<T>, context: Context, given: T): number {
  if (!(given instanceof type))
    throw new TypeError(`Expected ${type.name}, got ${describeValue(given)}.`);
  if (given.context !== context)
    throw new TypeError(`This ${type.name} belongs to another module.`);
  return given.id;
}

/**
 * Keeps exceptions from unwinding through MLIR, which is built without them: the first one is
 * held while MLIR winds down, and thrown again afterwards.
 */
export class Exceptions {
  #held: { error: unknown } | undefined;

  hold(error: unknown): void {
    // There is no MLIR left to return to.
    if (error instanceof EngineError) throw error;
    this.#held ??= { error };
  }

  rethrow(): void {
    if (this.#held) throw this.#held.error;
  }
}
