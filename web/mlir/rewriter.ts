import type { Context } from "./context.js";
import { idOf } from "./handle.js";
import { InsertionPoint, Operation, Value, type Block, type OperationDescription } from "./ir.js";

function throughRewriter(point: InsertionPoint): InsertionPoint {
  return Object.assign(new InsertionPoint(point.anchor), { byRewriter: true });
}

/** Changes the IR for a pattern and tells the driver. It is good only while that pattern runs. */
export class PatternRewriter {
  readonly context: Context;
  #anchor: Operation | Block | undefined;
  readonly #matched: Operation | undefined;

  /** @internal */
  constructor(context: Context, matched: Operation | undefined) {
    this.context = context;
    this.#anchor = this.#matched = matched;
  }

  /** Where new operations go: at first, before the matched operation. */
  get ip(): InsertionPoint {
    if (!this.#anchor)
      throw new TypeError("This rewriter has no insertion point: assign one to `ip`.");
    return throughRewriter(new InsertionPoint(this.#anchor));
  }

  set ip(point: InsertionPoint) {
    this.#anchor = point.anchor;
  }

  /** Creates an operation at `ip`, by default with the matched operation's location. */
  create(name: string, description: Omit<OperationDescription, "ip" | "context"> = {}): Operation {
    const loc = description.loc ?? (this.#matched?.isValid ? this.#matched.location : undefined);
    return Operation.create(name, { ...description, loc, ip: this.ip });
  }

  /** Replaces the results of `op`, by those of an operation or by values, and erases it. */
  replaceOp(op: Operation, replacement: Operation | Value | Value[]): void {
    const id = idOf(Operation, this.context, op);
    const values = replacement instanceof Operation ? replacement.results : [replacement].flat();
    const ids = Int32Array.from(values, (value) => idOf(Value, this.context, value));
    this.context.call((session) => session.replace(id, ids));
  }

  eraseOp(op: Operation): void {
    const id = idOf(Operation, this.context, op);
    this.context.call((session) => session.erase(id, true));
  }

  replaceAllUsesWith(from: Value, to: Value): void {
    const ids = [idOf(Value, this.context, from), idOf(Value, this.context, to)] as const;
    this.context.call((session) => session.replaceUses(...ids, true));
  }

  /** Runs `modify`, which may set the operands, attributes and result types of `op`. */
  modifyOpInPlace(op: Operation, modify: () => void): void {
    const id = idOf(Operation, this.context, op);
    this.context.call((session) => session.beginModification(id));
    modify();
    this.context.call((session) => session.endModification(id));
  }

  moveOpBefore(op: Operation, other: Operation): void {
    throughRewriter(new InsertionPoint(other)).insert(op);
  }

  moveOpAfter(op: Operation, other: Operation): void {
    throughRewriter(InsertionPoint.after(other)).insert(op);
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
