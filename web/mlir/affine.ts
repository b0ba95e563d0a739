// These classes are the expressions of affine maps. They are plain trees, and MLIR simplifies them
// when they become part of a map.

import { describeValue } from "./errors.js";

const OPERATORS = {
  add: "+",
  mul: "*",
  mod: "mod",
  floordiv: "floordiv",
  ceildiv: "ceildiv",
} as const;

type Operator = keyof typeof OPERATORS;
export type AffineLike = AffineExpr | number | bigint;

export class AffineExpr {
  readonly kind: Operator | "dim" | "symbol" | "constant";
  /** This is the number of a dimension or a symbol. */
  readonly position?: number;
  /** This is the value of a constant. */
  readonly value?: number | bigint;
  readonly lhs?: AffineExpr;
  readonly rhs?: AffineExpr;

  /** @internal */
  constructor(kind: AffineExpr["kind"], parts: Partial<AffineExpr>) {
    this.kind = kind;
    Object.assign(this, parts);
  }

  #combine(operator: Operator, other: AffineLike): AffineExpr {
    return new AffineExpr(operator, { lhs: this, rhs: toAffineExpr(other) });
  }

  add(other: AffineLike): AffineExpr {
    return this.#combine("add", other);
  }

  mul(other: AffineLike): AffineExpr {
    return this.#combine("mul", other);
  }

  mod(other: AffineLike): AffineExpr {
    return this.#combine("mod", other);
  }

  floorDiv(other: AffineLike): AffineExpr {
    return this.#combine("floordiv", other);
  }

  ceilDiv(other: AffineLike): AffineExpr {
    return this.#combine("ceildiv", other);
  }

  toString(): string {
    const { kind, position = 0, value, lhs, rhs } = this;
    if (kind === "constant") return String(value);
    if (kind === "dim" || kind === "symbol") return `${kind === "dim" ? "d" : "s"}${position}`;
    return `(${String(lhs)} ${OPERATORS[kind]} ${String(rhs)})`;
  }
}

export const AffineDimExpr = { get: (position: number) => new AffineExpr("dim", { position }) };
export const AffineSymbolExpr = {
  get: (position: number) => new AffineExpr("symbol", { position }),
};
export const AffineConstantExpr = {
  get: (value: number | bigint) => new AffineExpr("constant", { value }),
};

export function toAffineExpr(given: AffineLike): AffineExpr {
  if (given instanceof AffineExpr) return given;
  if (typeof given === "bigint" || Number.isInteger(given)) return AffineConstantExpr.get(given);
  throw new TypeError(`Expected an AffineExpr or a whole number, got ${describeValue(given)}.`);
}

/**
 * Builds the expressions of a map's results from their terms, which the engine gives in prefix
 * order, such as `+`, `d0`, `1`.
 */
export function readAffineResults(terms: string[]): AffineExpr[] {
  let next = 0;
  const read = (): AffineExpr => {
    const term = terms[next++] ?? "0";
    const operator = (Object.keys(OPERATORS) as Operator[]).find((key) => OPERATORS[key] === term);
    if (operator) return new AffineExpr(operator, { lhs: read(), rhs: read() });
    if (term.startsWith("d")) return AffineDimExpr.get(Number(term.slice(1)));
    if (term.startsWith("s")) return AffineSymbolExpr.get(Number(term.slice(1)));
    return AffineConstantExpr.get(Number.isSafeInteger(Number(term)) ? Number(term) : BigInt(term));
  };
  const results: AffineExpr[] = [];
  while (next < terms.length) results.push(read());
  return results;
}
