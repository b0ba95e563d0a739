// This file answers questions about symbols and dominance. MLIR answers each question from the IR
// as it is, so nothing goes stale.

import { SymbolRefAttr } from "./attributes.js";
import { NO_ID } from "./bindings.js";
import { attributeId, type Attribute } from "./elements.js";
import { describeValue } from "./errors.js";
import { idOf, wrapNode, type HandleClass } from "./handle.js";
import { Block, Operation, Value } from "./ir.js";

/**
 * A symbol is given by its name, by the names of a nested reference, or by the reference itself.
 */
export type SymbolLike = string | string[] | Attribute;

function lookUp(from: Operation, symbol: SymbolLike, isNearest: boolean): Operation | undefined {
  const { context } = from;
  const isName = typeof symbol === "string" || Array.isArray(symbol);
  const reference = attributeId(context, isName ? SymbolRefAttr.get(symbol, context) : symbol);
  const id = idOf(Operation, context, from);
  const found = context.call((session) => session.lookUpSymbol(id, reference, isNearest));
  return found === NO_ID ? undefined : wrapNode(Operation, context, found);
}

export class SymbolTable {
  readonly #owner: Operation;

  constructor(owner: Operation) {
    this.#owner = owner;
  }

  lookup(symbol: SymbolLike): Operation | undefined {
    return lookUp(this.#owner, symbol, false);
  }

  static lookupNearestSymbolFrom(from: Operation, symbol: SymbolLike): Operation | undefined {
    return lookUp(from, symbol, true);
  }

  /**
   * Returns the operations inside `from` that refer to `symbol`, once for each reference. The
   * result is undefined if an unknown operation there may be a symbol table, since MLIR then cannot
   * tell.
   */
  static getSymbolUses(symbol: Operation, from = symbol.parent ?? symbol): Operation[] | undefined {
    const { context } = symbol;
    const ids = [idOf(Operation, context, symbol), idOf(Operation, context, from)] as const;
    const users = context.call((session) => session.symbolUsers(...ids));
    return users && Array.from(users, (id) => wrapNode(Operation, context, id));
  }
}

type Dominator = Operation | Block | Value;

function properly(first: Dominator, second: Dominator, isPost: boolean): boolean {
  const [a = NO_ID, b = NO_ID] = [first, second].map((node) => {
    const type = [Operation, Block, Value].find((each) => node instanceof each);
    if (type) return idOf(type as HandleClass<Dominator>, first.context, node);
    throw new TypeError(`Expected Operation, Block or Value, got ${describeValue(node)}.`);
  });
  return first.context.call((session) => session.dominates(a, b, isPost));
}

/**
 * Says whether one operation, block or value dominates another. It compares two operations, two
 * blocks, or a value with an operation.
 */
export class DominanceInfo {
  properlyDominates(first: Dominator, second: Operation | Block): boolean {
    return properly(first, second, false);
  }

  dominates(first: Dominator, second: Operation | Block): boolean {
    const isSame = (first instanceof Value ? first.definingOp : first) === second;
    return isSame || this.properlyDominates(first, second);
  }
}

export class PostDominanceInfo {
  properlyPostDominates<T extends Operation | Block>(first: T, second: T): boolean {
    return properly(first, second, true);
  }

  postDominates<T extends Operation | Block>(first: T, second: T): boolean {
    return first === second || this.properlyPostDominates(first, second);
  }
}
