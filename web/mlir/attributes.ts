import { NO_ID, type AttributeContents } from "./bindings.js";
import type { Context } from "./context.js";
import { describeValue } from "./errors.js";
import { Handle, idOf, wrapElement } from "./handle.js";

/** Where a type or an attribute is expected, its MLIR syntax will do: `"i32"`, `"42 : i32"`. */
export type TypeLike = Type | string;
export type AttributeLike = Attribute | string;

export type AttributeValue =
  boolean | number | bigint | string | Type | Attribute[] | Record<string, Attribute> | undefined;

/** Equal types of one context are the same object. */
export class Type extends Handle {
  static parse(text: string, context: Context): Type {
    return wrapElement(
      Type,
      context,
      context.call((session) => session.parseType(text)),
    );
  }

  override toString(): string {
    return this.context.call((session) => session.printElement(this.id));
  }
}

/** Equal attributes of one context are the same object. Locations are attributes too. */
export class Attribute extends Handle {
  static parse(text: string, context: Context): Attribute {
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
    const { type } = this.#inspect();
    return type === NO_ID ? undefined : wrapElement(Type, this.context, type);
  }

  /** What a builtin attribute holds. An integer is a bigint only where a number would lose it. */
  get value(): AttributeValue {
    const { kind, text, elements, names } = this.#inspect();
    const members = Array.from(elements, (id) => wrapElement(Attribute, this.context, id));
    switch (kind) {
      case "bool":
        return text === "true";
      case "integer":
        return Number.isSafeInteger(Number(text)) ? Number(text) : BigInt(text);
      case "float":
        return Number(text.replace("inf", "Infinity"));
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

  override toString(): string {
    return this.context.call((session) => session.printElement(this.id));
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

export const IntegerAttr = {
  get: (type: Type, value: number | bigint) =>
    Attribute.parse(`${BigInt(value)} : ${type.toString()}`, type.context),
};

export const FloatAttr = {
  get(type: Type, value: number): Attribute {
    if (!Number.isFinite(value)) {
      throw new RangeError(
        `MLIR writes ${describeValue(value)} as bits: use Attribute.parse("0x7F800000 : f32", context).`,
      );
    }
    const sign = Object.is(value, -0) ? "-" : "";
    return Attribute.parse(`${sign}${value.toExponential(17)} : ${type.toString()}`, type.context);
  },
};

export const StringAttr = {
  get(value: string, context: Context): Attribute {
    const escape = (character: string) =>
      `\\${character.charCodeAt(0).toString(16).padStart(2, "0")}`;
    return Attribute.parse(`"${value.replace(/[^ !#-[\]-\uffff]/g, escape)}"`, context);
  },
};

export const TypeAttr = { get: (type: Type) => Attribute.parse(type.toString(), type.context) };
