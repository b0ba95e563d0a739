import type { Context } from "./context.js";
import { typeId, type Attribute, type TypeLike } from "./elements.js";
import { contextOf, idOf, wrapNode } from "./handle.js";
import {
  Block,
  InsertionPoint,
  Operation,
  Region,
  Value,
  type OperationDescription,
} from "./ir.js";
import type { IRMapping } from "./mapping.js";

type Replacement = Operation | Value | Value[];

function valuesOf(replacement: Replacement): Value[] {
  return replacement instanceof Operation ? replacement.results : [replacement].flat();
}

/** This base class holds what both kinds of rewriter can do. */
abstract class RewriterBase {
  readonly context: Context;
  #anchor: Operation | Block | undefined;
  /** Whether a driver has to be told of each change. */
  readonly #isOfPattern: boolean;

  constructor(context: Context, anchor: Operation | Block | undefined, isOfPattern: boolean) {
    this.context = context;
    this.#anchor = anchor;
    this.#isOfPattern = isOfPattern;
  }

  #through({ anchor }: InsertionPoint): InsertionPoint {
    return Object.assign(new InsertionPoint(anchor), { byRewriter: this.#isOfPattern });
  }

  #placeId(place: Region | Block): number {
    return idOf<Region | Block>(place instanceof Region ? Region : Block, this.context, place);
  }

  protected idsOf(values: Value[]): Int32Array {
    return Int32Array.from(values, (value) => idOf(Value, this.context, value));
  }

  /** Returns the location for a new operation that is given none. */
  protected abstract defaultLocation(): Attribute | undefined;

  /**
   * New operations are inserted here. In a pattern, the point starts out before the matched
   * operation.
   */
  get ip(): InsertionPoint {
    if (!this.#anchor)
      throw new TypeError("This rewriter has no insertion point: assign one to `ip`.");
    return this.#through(new InsertionPoint(this.#anchor));
  }

  set ip(point: InsertionPoint) {
    this.#anchor = point.anchor;
  }

  /** Creates an operation at `ip`. In a pattern, it has by default the matched operation's location. */
  create(name: string, description: Omit<OperationDescription, "ip" | "context"> = {}): Operation {
    const loc = description.loc ?? this.defaultLocation();
    return Operation.create(name, { ...description, loc, ip: this.ip });
  }

  clone(op: Operation, mapping?: IRMapping): Operation {
    return op.clone(this.ip, mapping);
  }

  eraseOp(op: Operation): void {
    const id = idOf(Operation, this.context, op);
    this.context.edit((session) => session.erase(id, this.#isOfPattern));
  }

  replaceAllUsesWith(from: Value, to: Value): void {
    const ids = [idOf(Value, this.context, from), idOf(Value, this.context, to)] as const;
    this.context.call((session) => session.replaceUses(...ids, this.#isOfPattern));
  }

  moveOpBefore(op: Operation, other: Operation): void {
    this.#through(new InsertionPoint(other)).place(op);
  }

  moveOpAfter(op: Operation, other: Operation): void {
    this.#through(InsertionPoint.after(other)).place(op);
  }

  /** Adds a block at the end of a region or before another block, and moves `ip` into it. */
  createBlock(place: Region | Block, argumentTypes: TypeLike[] = []): Block {
    const where = this.#placeId(place);
    const types = Int32Array.from(argumentTypes, (type) => typeId(this.context, type));
    const id = this.context.call((session) => session.createBlock(where, types, this.#isOfPattern));
    return (this.#anchor = wrapNode(Block, this.context, id));
  }

  /** Moves `before` and all that follows it into a new block, which it returns. */
  splitBlock(block: Block, before: Operation): Block {
    const first = idOf(Operation, this.context, before);
    if (before.block !== block) throw new TypeError(`This '${before.name}' is in another block.`);
    const id = this.context.call((session) => session.splitBlock(first, this.#isOfPattern));
    return wrapNode(Block, this.context, id);
  }

  #inline(source: Block, { insertion }: InsertionPoint, values: Value[]): void {
    const [id, ids] = [idOf(Block, this.context, source), this.idsOf(values)];
    this.context.call((session) => session.inlineBlock(id, insertion, ids, this.#isOfPattern));
  }

  /** Moves the operations of `source` before `op`, with `values` for its arguments, and erases it. */
  inlineBlockBefore(source: Block, op: Operation, values: Value[] = []): void {
    idOf(Operation, this.context, op);
    this.#inline(source, new InsertionPoint(op), values);
  }

  /** Works as `inlineBlockBefore` does, but moves the operations to the end of `target`. */
  mergeBlocks(source: Block, target: Block, values: Value[] = []): void {
    idOf(Block, this.context, target);
    this.#inline(source, new InsertionPoint(target), values);
  }

  /** Moves the blocks of `source` before a block, or to the end of a region. */
  inlineRegionBefore(source: Region, place: Region | Block): void {
    const [id, where] = [idOf(Region, this.context, source), this.#placeId(place)];
    this.context.edit((session) => session.inlineRegion(id, where, this.#isOfPattern));
  }

  eraseBlock(block: Block): void {
    const id = idOf(Block, this.context, block);
    this.context.call((session) => session.eraseBlock(id, this.#isOfPattern));
  }
}

/** This rewriter is for code that is not a pattern, such as a walk's callback. */
export class IRRewriter extends RewriterBase {
  /** @param start a context, or the operation before which `ip` is at first */
  constructor(start?: Context | Operation) {
    super(contextOf("IRRewriter", start), start instanceof Operation ? start : undefined, false);
  }

  protected defaultLocation(): undefined {
    return undefined;
  }

  replaceOp(op: Operation, replacement: Replacement): void {
    const [{ results, name }, values] = [op, valuesOf(replacement)];
    if (results.length !== values.length)
      throw new RangeError(`'${name}' has ${results.length} result(s), not ${values.length}.`);
    results.forEach((result, index) => this.replaceAllUsesWith(result, values[index] ?? result));
    this.eraseOp(op);
  }
}

/**
 * This rewriter changes the IR for a pattern, and tells the driver. It is valid only while that
 * pattern runs.
 */
export class PatternRewriter extends RewriterBase {
  readonly #matched: Operation | undefined;

  /** @internal */
  constructor(context: Context, anchor: Operation | Block | undefined) {
    super(context, anchor, true);
    this.#matched = anchor instanceof Operation ? anchor : undefined;
  }

  protected defaultLocation(): Attribute | undefined {
    return this.#matched?.isValid ? this.#matched.location : undefined;
  }

  /** Replaces the results of `op`, by those of an operation or by values, and erases it. */
  replaceOp(op: Operation, replacement: Replacement): void {
    const [id, ids] = [idOf(Operation, this.context, op), this.idsOf(valuesOf(replacement))];
    this.context.call((session) => session.replace(id, ids));
  }

  /** Runs `modify`, which may set the operands, attributes and result types of `op`. */
  modifyOpInPlace(op: Operation, modify: () => void): void {
    const id = idOf(Operation, this.context, op);
    this.context.call((session) => session.beginModification(id));
    modify();
    this.context.call((session) => session.endModification(id));
  }

  /** Records why the pattern does not apply. Return its result, which means failure. */
  notifyMatchFailure(
    ...subjectAndReason: [reason: string] | [op: Operation, reason: string]
  ): true {
    const reason = String(subjectAndReason.at(-1));
    this.context.call((session) => session.notifyMatchFailure(reason));
    return true;
  }
}
