// Types and attributes hold each other, so they share a module. `types.ts` and `attributes.ts` make them.

import { readAffineResults, type AffineExpr } from "./affine.js";
import { NO_ID, type AttributeContents, type Parts } from "./bindings.js";
import type { Context } from "./context.js";
import { contextOf, Handle, idOf, wrapElement, type HandleClass } from "./handle.js";

/** Where a type or an attribute is expected, its MLIR syntax will do: `"i32"`, `"42 : i32"`. */
export type TypeLike = Type | string;
export type AttributeLike = Attribute | string;

export type AttributeValue =
  boolean | number | bigint | string | Type | Attribute[] | Record<string, Attribute> | undefined;

/** A Scalar is one element of a dense attribute. A complex number is given as its two parts. */
export type Scalar = boolean | number | bigint | string | [real: Scalar, imaginary: Scalar];

/** A shape has this number in the place of `?`. */
export const DYNAMIC_SIZE = -(2 ** 63);

export const RANKED_FORMS = ["vector", "ranked-tensor", "memref"];
export const SHAPED_FORMS = [...RANKED_FORMS, "unranked-tensor", "unranked-memref", "shaped"];

/** Reads an integer. It becomes a bigint only where a number would lose digits. */
const readInteger = (text: string) =>
  Number.isSafeInteger(Number(text)) ? Number(text) : BigInt(text);
const readFloat = (text: string) => Number(text.replace("inf", "Infinity"));

function readScalars(words: string[], type: Type): Scalar[] {
  const { form } = type.parts;
  if (form === "complex" && type.elementType) {
    const halves = readScalars(words, type.elementType);
    return halves.flatMap((real, index): Scalar[] =>
      index % 2 === 0 ? [[real, halves[index + 1] ?? 0]] : [],
    );
  }
  if (form === "float") return words.map(readFloat);
  if (type.width === 1) return words.map((word) => word !== "0");
  return form === "integer" || form === "index" ? words.map(readInteger) : [...words];
}

/**
 * This is the base of types and attributes. A property that does not apply to an element's kind is
 * undefined.
 */
abstract class Element extends Handle {
  #parts: Parts | undefined;

  /** @internal What it is made of, which never changes. `wasm/library/Parts.cpp` fills this in. */
  get parts(): Parts {
    return (this.#parts ??= this.context.call((session) => session.takeApart(this.id)));
  }

  protected partsOf(...forms: string[]): Parts | undefined {
    return forms.includes(this.parts.form) ? this.parts : undefined;
  }

  protected one<T extends Handle>(type: HandleClass<T>, id = NO_ID): T | undefined {
    return id === NO_ID ? undefined : wrapElement(type, this.context, id);
  }

  override toString(): string {
    return this.context.call((session) => session.printElement(this.id));
  }
}

/** Equal types of one context are the same object. */
export class Type extends Element {
  static parse(text: string, given?: Context): Type {
    const context = contextOf("Type.parse", given);
    return wrapElement(
      Type,
      context,
      context.call((session) => session.parseType(text)),
    );
  }

  #types(ids: ArrayLike<number> | undefined): Type[] | undefined {
    return ids && Array.from(ids, (id) => wrapElement(Type, this.context, id));
  }

  /** The number of bits of an integer or a float. */
  get width(): number | undefined {
    return this.partsOf("integer", "float")?.numbers[0];
  }

  get isSignless(): boolean {
    return this.partsOf("integer")?.numbers[1] === 0;
  }

  get isSigned(): boolean {
    return this.partsOf("integer")?.numbers[1] === 1;
  }

  get isUnsigned(): boolean {
    return this.partsOf("integer")?.numbers[1] === 2;
  }

  /** The type of a shaped type's elements, or of a complex number's parts. */
  get elementType(): Type | undefined {
    return this.one(Type, this.partsOf("complex", ...SHAPED_FORMS)?.first[0]);
  }

  get hasRank(): boolean {
    return this.shape !== undefined;
  }

  get shape(): number[] | undefined {
    return this.partsOf("shaped", ...RANKED_FORMS)?.words.map(Number);
  }

  get rank(): number | undefined {
    return this.shape?.length;
  }

  get hasStaticShape(): boolean {
    return this.shape?.includes(DYNAMIC_SIZE) === false;
  }

  isDynamicDim(dimension: number): boolean {
    return this.shape?.[dimension] === DYNAMIC_SIZE;
  }

  get scalableDims(): boolean[] | undefined {
    const parts = this.partsOf("vector");
    return parts && Array.from(parts.numbers, Boolean);
  }

  get encoding(): Attribute | undefined {
    return this.one(Attribute, this.partsOf("ranked-tensor")?.second[0]);
  }

  get memorySpace(): Attribute | undefined {
    return this.one(Attribute, this.partsOf("memref", "unranked-memref")?.second[0]);
  }

  get layout(): Attribute | undefined {
    return this.one(Attribute, this.partsOf("memref")?.second[1]);
  }

  get inputs(): Type[] | undefined {
    return this.#types(this.partsOf("function")?.first);
  }

  get results(): Type[] | undefined {
    return this.#types(this.partsOf("function")?.second);
  }

  /** The members of a tuple. */
  get types(): Type[] | undefined {
    return this.#types(this.partsOf("tuple")?.first);
  }
}

/** Equal attributes of one context are the same object. Locations and affine maps are attributes. */
export class Attribute extends Element {
  static parse(text: string, given?: Context): Attribute {
    const context = contextOf("Attribute.parse", given);
    return wrapElement(
      Attribute,
      context,
      context.call((session) => session.parseAttribute(text)),
    );
  }

  #inspect(): AttributeContents {
    return this.context.call((session) => session.inspectAttribute(this.id));
  }

  get kind(): AttributeContents["kind"] {
    return this.#inspect().kind;
  }

  get type(): Type | undefined {
    return this.one(Type, this.#inspect().type);
  }

  /** What a builtin attribute holds. An integer is a bigint only where a number would lose it. */
  get value(): AttributeValue {
    const { kind, text, elements, names } = this.#inspect();
    const members = Array.from(elements, (id) => wrapElement(Attribute, this.context, id));
    switch (kind) {
      case "bool":
        return text === "true";
      case "integer":
        return readInteger(text);
      case "float":
        return readFloat(text);
      case "string":
      case "symbol":
        return text;
      case "type":
        return this.type;
      case "array":
        return members;
      case "dictionary":
        return Object.fromEntries(members.map((member, index) => [names[index] ?? "", member]));
      default:
        return undefined;
    }
  }

  #scalars(): Scalar[] | undefined {
    const parts = this.partsOf("dense-elements", "dense-array");
    const type = this.one(Type, parts?.first[0]);
    return parts && type && readScalars(parts.words, type);
  }

  get isSplat(): boolean {
    return this.partsOf("dense-elements")?.numbers[0] === 1;
  }

  get splatValue(): Scalar | undefined {
    return this.isSplat ? this.#scalars()?.[0] : undefined;
  }

  /** All the values of dense elements, in row-major order, or of a dense array. */
  get elements(): Scalar[] | undefined {
    const { splatValue } = this;
    if (splatValue === undefined) return this.#scalars();
    const length = this.type?.shape?.reduce((product, size) => product * size, 1) ?? 0;
    return new Array<Scalar>(length).fill(splatValue);
  }

  /** Returns the names of a symbol reference: `@a::@b` gives `["a", "b"]`. */
  get path(): string[] | undefined {
    return this.partsOf("symbol")?.words.slice();
  }

  get dimCount(): number | undefined {
    return this.partsOf("affine-map")?.numbers[0];
  }

  get symbolCount(): number | undefined {
    return this.partsOf("affine-map")?.numbers[1];
  }

  /** The expressions of an affine map. */
  get results(): AffineExpr[] | undefined {
    const parts = this.partsOf("affine-map");
    return parts && readAffineResults(parts.words);
  }

  /**
   * This property, `line` and `column` describe the first place in a file that a location holds.
   */
  get filename(): string | undefined {
    return this.partsOf("location")?.words[0];
  }

  get line(): number | undefined {
    return this.partsOf("location")?.numbers[0];
  }

  get column(): number | undefined {
    return this.partsOf("location")?.numbers[1];
  }
}

export function typeId(context: Context, type: TypeLike): number {
  return idOf(Type, context, typeof type === "string" ? Type.parse(type, context) : type);
}

export function attributeId(context: Context, attribute: AttributeLike): number {
  return idOf(
    Attribute,
    context,
    typeof attribute === "string" ? Attribute.parse(attribute, context) : attribute,
  );
}

/**
 * Makes a stand-in for a class of MLIR's, such as `RankedTensorType`. It has that class's static
 * functions, and works on the right of `instanceof`.
 */
export function classOf<Instance, Statics>(
  isInstance: (value: unknown) => value is Instance,
  statics: Statics,
): Statics & { [Symbol.hasInstance]: (value: unknown) => value is Instance } {
  return { ...statics, [Symbol.hasInstance]: isInstance };
}

/** This is an `Element` of which these properties are known to be there. */
export type Having<Element, Key extends keyof Element> = Element & {
  readonly [Name in Key]: NonNullable<Element[Name]>;
};
