import { describeValue } from "./errors.js";
import type { Block, Operation, Value } from "./ir.js";

type Mapped = Value | Block | Operation;

/** An IRMapping says what takes the place of values, blocks and operations in a copy. */
export class IRMapping {
  readonly #targets = new Map<Mapped, Mapped>();

  /**
   * Maps `from` to `to`. Given two lists, it maps each member of the first to the member at the
   * same index of the second.
   */
  map<T extends Mapped>(from: T | T[], to: T | T[]): void {
    const [sources, targets] = [[from].flat(), [to].flat()] as [T[], T[]];
    if (sources.length !== targets.length)
      throw new RangeError(`${sources.length} cannot be mapped to ${targets.length}.`);
    sources.forEach((source, index) => {
      const target = targets[index];
      if (target?.constructor !== source.constructor)
        throw new TypeError(`Expected ${source.constructor.name}, got ${describeValue(target)}.`);
      this.#targets.set(source, target);
    });
  }

  contains(from: Mapped): boolean {
    return this.#targets.has(from);
  }

  lookup<T extends Mapped>(from: T): T {
    if (!this.contains(from)) throw new RangeError(`This ${from.constructor.name} is not mapped.`);
    return this.lookupOrDefault(from);
  }

  lookupOrDefault<T extends Mapped>(from: T): T {
    return (this.#targets.get(from) ?? from) as T;
  }

  erase(from: Mapped): void {
    this.#targets.delete(from);
  }

  /** @internal Only what a copy of `root` can need, so that copying a block one by one is linear. */
  pairsFor(root: Operation): (Value | Block)[] {
    const named: (Value | Block)[] = [];
    root.walk((op) => {
      const blocks = op.regions.flatMap((region) => region.blocks);
      named.push(...op.operands, ...op.successors, ...blocks.flatMap((block) => block.arguments));
    });
    return named.flatMap((from) => (this.contains(from) ? [from, this.lookup(from)] : []));
  }

  /** @internal */
  addCopy(op: Operation, copy: Operation): void {
    this.map(op, copy);
    this.map(op.results, copy.results);
    const blocksOf = ({ regions }: Operation) => regions.flatMap(({ blocks }) => blocks);
    const blocks = blocksOf(op);
    this.map(blocks, blocksOf(copy));
    for (const block of blocks) {
      const { operations, arguments: copiedArguments } = this.lookup(block);
      // As in C++, an argument that was mapped beforehand is left out of the copy.
      const kept = block.arguments.filter((argument) => !this.contains(argument));
      this.map(kept, copiedArguments);
      block.operations.forEach((inner, index) => this.addCopy(inner, operations[index] ?? inner));
    }
  }
}
