// These classes tell a dialect conversion which operations are legal, and what becomes of types.

import { NO_ID, type LegalityRule } from "./bindings.js";
import type { Context } from "./context.js";
import { Type, typeId, type Attribute, type TypeLike } from "./elements.js";
import { describeValue } from "./errors.js";
import { idOf, wrapElement, wrapNode } from "./handle.js";
import { Operation, Region, Value } from "./ir.js";
import { PatternRewriter } from "./rewriter.js";

/**
 * The function returns true for legal and false for illegal. Undefined leaves the answer to the
 * other rules.
 */
export type LegalityFunction = (op: Operation) => boolean | undefined;

/**
 * The function returns the converted type. Undefined leaves the type to the conversions that were
 * added earlier, and null refuses it.
 */
export type ConversionFunction = (type: Type) => TypeLike | undefined | null;

/**
 * The function makes a value of `type` from `inputs`, or returns undefined to leave that to the
 * functions that were added earlier.
 */
export type MaterializationFunction = (
  builder: PatternRewriter,
  type: Type,
  inputs: Value[],
  loc: Attribute,
) => Value | Operation | undefined;

export type Rule = LegalityRule & { isLegal?: LegalityFunction | undefined };

function checkFunction<T>(given: T): T {
  if (typeof given === "function") return given;
  throw new TypeError(`Expected a function, got ${describeValue(given)}.`);
}

/**
 * Says which operations are legal. As in MLIR, a rule for an operation comes before one for its
 * dialect, and a later rule wins.
 */
export class ConversionTarget {
  /** @internal */
  readonly rules: Rule[] = [];

  #add(
    names: string[],
    isDialect: boolean,
    legality: Rule["legality"],
    isLegal?: LegalityFunction,
  ) {
    for (const name of names) {
      if (typeof name !== "string" || name === "" || name.includes(".") === isDialect) {
        const wanted = isDialect
          ? 'a dialect, such as "arith"'
          : 'an operation, such as "arith.addi"';
        throw new TypeError(`Expected the name of ${wanted}, got ${describeValue(name)}.`);
      }
      this.rules.push({ name, isDialect, legality, isLegal });
    }
    return this;
  }

  addLegalOp(...names: string[]): this {
    return this.#add(names, false, "legal");
  }

  addIllegalOp(...names: string[]): this {
    return this.#add(names, false, "illegal");
  }

  addLegalDialect(...names: string[]): this {
    return this.#add(names, true, "legal");
  }

  addIllegalDialect(...names: string[]): this {
    return this.#add(names, true, "illegal");
  }

  addDynamicallyLegalOp(names: string | string[], isLegal: LegalityFunction): this {
    return this.#add([names].flat(), false, "dynamic", checkFunction(isLegal));
  }

  addDynamicallyLegalDialect(names: string | string[], isLegal: LegalityFunction): this {
    return this.#add([names].flat(), true, "dynamic", checkFunction(isLegal));
  }

  /** Has `given` decide on the operations that no other rule covers. */
  markUnknownOpDynamicallyLegal(given: LegalityFunction): this {
    checkFunction(given);
    const earlier = this.rules.findLast(({ name }) => name === "")?.isLegal;
    const isLegal = (op: Operation) => given(op) ?? earlier?.(op);
    this.rules.push({ name: "", isDialect: false, legality: "dynamic", isLegal });
    return this;
  }

  /** Where one of these operations is legal, so is everything inside it. */
  markOpRecursivelyLegal(...names: string[]): this {
    for (const name of names) {
      // The operation has to be legal already, which MLIR would assert.
      const { legality = "illegal" } =
        this.rules.findLast((rule) => rule.name === name && rule.legality !== "recursive") ?? {};
      if (legality === "illegal")
        throw new TypeError(
          `Make ${describeValue(name)} legal first, with addLegalOp or addDynamicallyLegalOp.`,
        );
    }
    return this.#add(names, false, "recursive");
  }
}

/**
 * Converts types. As in MLIR, the conversion that was added last is asked first, and a type that
 * nothing converts is refused.
 */
export class TypeConverter {
  readonly #conversions: ConversionFunction[] = [];
  readonly #materializations = {
    source: [] as MaterializationFunction[],
    target: [] as MaterializationFunction[],
  };

  addConversion(convert: ConversionFunction): this {
    this.#conversions.unshift(checkFunction(convert));
    return this;
  }

  /**
   * Adds a way from the new type back to the old, for an operation that stays and uses a converted
   * value.
   */
  addSourceMaterialization(materialize: MaterializationFunction): this {
    this.#materializations.source.unshift(checkFunction(materialize));
    return this;
  }

  /**
   * Adds a way from the old type to the new, for a converted operation that uses a value that was
   * not converted.
   */
  addTargetMaterialization(materialize: MaterializationFunction): this {
    this.#materializations.target.unshift(checkFunction(materialize));
    return this;
  }

  convertType(type: Type): Type | undefined {
    if (!((type as unknown) instanceof Type))
      throw new TypeError(`Expected Type, got ${describeValue(type)}.`);
    for (const convert of this.#conversions) {
      const converted = convert(type);
      if (converted === null) return undefined;
      if (converted !== undefined)
        return wrapElement(Type, type.context, typeId(type.context, converted));
    }
    return undefined;
  }

  /**
   * Whether the converter leaves all these types as they are. They may be given as an operation's
   * operands and results, or as a region's arguments.
   */
  isLegal(subject: Type | Type[] | Operation | Region): boolean {
    const typesOf = (values: Value[]) => values.map(({ type }) => type);
    if (subject instanceof Operation)
      return this.isLegal(typesOf([...subject.operands, ...subject.results]));
    if (subject instanceof Region)
      return this.isLegal(typesOf(subject.blocks.flatMap((block) => block.arguments)));
    return [subject].flat().every((type) => this.convertType(type) === type);
  }

  isSignatureLegal({ inputs, results }: Type): boolean {
    if (!inputs || !results)
      throw new TypeError("Expected a function type, such as op.attributes.function_type.value.");
    return this.isLegal([...inputs, ...results]);
  }

  /** @internal */
  materialize(side: "source" | "target", ...request: Parameters<MaterializationFunction>) {
    for (const materialize of this.#materializations[side]) {
      const made = materialize(...request);
      if (!made) continue;
      const [, wanted] = request;
      const value = made instanceof Operation ? made.result : made;
      idOf(Value, wanted.context, value);
      // The value has to have the wanted type, which MLIR would assert.
      if (value.type === wanted) return value;
      throw new TypeError(
        `A ${side} materialization was asked for ${wanted.toString()}, and made ${value.type.toString()}.`,
      );
    }
    return undefined;
  }
}

/**
 * This rewriter records its changes, and makes them for good only once the whole conversion has
 * succeeded.
 */
export class ConversionPatternRewriter extends PatternRewriter {
  readonly #numberOf: (converter: TypeConverter) => number;

  /** @internal */
  constructor(context: Context, op: Operation, numberOf: (converter: TypeConverter) => number) {
    super(context, op);
    this.#numberOf = numberOf;
  }

  /** Returns what `value` has been converted to, as the adaptor does for an operand. */
  getRemappedValue(value: Value): Value | undefined {
    const given = idOf(Value, this.context, value);
    const id = this.context.call((session) => session.remap(given));
    return id === NO_ID ? undefined : wrapNode(Value, this.context, id);
  }

  /** Converts the arguments of the region's blocks, and returns whether all of them could be. */
  convertRegionTypes(region: Region, converter: TypeConverter): boolean {
    const [id, number] = [idOf(Region, this.context, region), this.#numberOf(converter)];
    return this.context.call((session) => session.convertRegionTypes(id, number));
  }
}

export function checkConverter(converter: TypeConverter): TypeConverter {
  if ((converter as unknown) instanceof TypeConverter) return converter;
  throw new TypeError(`Expected TypeConverter, got ${describeValue(converter)}.`);
}
