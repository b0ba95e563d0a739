// This file makes the builtin attributes. As with types, each is written out and given to MLIR's
// parser.

import { AffineDimExpr, toAffineExpr, type AffineLike } from "./affine.js";
import type { Context } from "./context.js";
import {
  Attribute,
  attributeId,
  classOf,
  Type,
  typeId,
  type AttributeLike,
  type Having,
  type Scalar,
  type TypeLike,
} from "./elements.js";
import { describeValue } from "./errors.js";
import { contextOf, wrapElement } from "./handle.js";

// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- it is what `instanceof` narrows to
function ofKind<Value>(kind: Attribute["kind"]) {
  return (value: unknown): value is Attribute & { readonly value: Value } =>
    value instanceof Attribute && value.kind === kind;
}

function ofForm<Key extends keyof Attribute>(form: string) {
  return (value: unknown): value is Having<Attribute, Key> =>
    value instanceof Attribute && value.parts.form === form;
}

function toType(caller: string, type: TypeLike, given?: Context): Type {
  const context = contextOf(caller, given, type);
  return wrapElement(Type, context, typeId(context, type));
}

/** Parses `text`, in which `members` are spelt out. They all have to be of one context. */
function build(caller: string, text: string, given?: Context, members: AttributeLike[] = []) {
  const context = contextOf(caller, given, members);
  for (const member of members) attributeId(context, member);
  return Attribute.parse(text, context);
}

function quote(text: string): string {
  if (typeof text !== "string")
    throw new TypeError(`Expected a string, got ${describeValue(text)}.`);
  const escape = (character: string) =>
    `\\${character.charCodeAt(0).toString(16).padStart(2, "0")}`;
  return `"${text.replace(/[^ !#-[\]-\uffff]/g, escape)}"`;
}

export const IntegerAttr = classOf(ofKind<number | bigint>("integer"), {
  get(type: TypeLike, value: number | bigint, context?: Context): Attribute {
    const known = toType("IntegerAttr.get", type, context);
    return Attribute.parse(`${BigInt(value)} : ${known.toString()}`, known.context);
  },
});

export const FloatAttr = classOf(ofKind<number>("float"), {
  get(type: TypeLike, value: number, given?: Context): Attribute {
    if (typeof value !== "number")
      throw new TypeError(`Expected a number, got ${describeValue(value)}.`);
    const { context, id } = toType("FloatAttr.get", type, given);
    const text = Object.is(value, -0) ? "-0" : String(value);
    return wrapElement(
      Attribute,
      context,
      context.call((session) => session.floatAttribute(id, text)),
    );
  },
});

export const BoolAttr = classOf(ofKind<boolean>("bool"), {
  get: (value: boolean, context?: Context) =>
    build("BoolAttr.get", value ? "true" : "false", context),
});

export const UnitAttr = classOf(
  (value): value is Attribute => value instanceof Attribute && value.toString() === "unit",
  { get: (context?: Context) => build("UnitAttr.get", "unit", context) },
);

export const StringAttr = classOf(ofKind<string>("string"), {
  get: (value: string, context?: Context) => build("StringAttr.get", quote(value), context),
});

export const TypeAttr = classOf(ofKind<Type>("type"), {
  get(type: TypeLike, context?: Context): Attribute {
    const known = toType("TypeAttr.get", type, context);
    return Attribute.parse(known.toString(), known.context);
  },
});

export const ArrayAttr = classOf(ofKind<Attribute[]>("array"), {
  get: (members: AttributeLike[], context?: Context) =>
    build("ArrayAttr.get", `[${members.join(", ")}]`, context, members),
});

export const DictAttr = classOf(ofKind<Record<string, Attribute>>("dictionary"), {
  get(members: Record<string, AttributeLike>, context?: Context): Attribute {
    const entries = Object.entries(members).map(
      ([key, value]) => `${quote(key)} = ${value.toString()}`,
    );
    return build("DictAttr.get", `{${entries.join(", ")}}`, context, Object.values(members));
  },
});

export const SymbolRefAttr = classOf(ofForm<"path">("symbol"), {
  get(path: string | string[], context?: Context): Attribute {
    const names = [path].flat().map((name) => `@${quote(name)}`);
    return build("SymbolRefAttr.get", names.join("::"), context);
  },
});

function spellScalar(type: Type, value: Scalar): string {
  const { form } = type.parts;
  if (form === "complex" && type.elementType && Array.isArray(value)) {
    const { elementType } = type;
    return `(${value.map((half) => spellScalar(elementType, half)).join(", ")})`;
  }
  if (form === "float" && typeof value === "number") {
    // MLIR's syntax has no words for infinity and NaN, so they do not go through the parser.
    if (!Number.isFinite(value)) return FloatAttr.get(type, value).toString().replace(/ :.*/, "");
    return `${Object.is(value, -0) ? "-" : ""}${value.toExponential(17)}`;
  }
  if (form === "integer" || form === "index") {
    if (type.width === 1) return value ? "true" : "false";
    if (typeof value === "bigint" || Number.isInteger(value))
      return String(BigInt(value as number));
  } else if (form === "other" && typeof value === "string") return quote(value);
  throw new TypeError(`${describeValue(value)} is not a value of ${type.toString()}.`);
}

function nest(words: string[], [size, ...inner]: number[]): string {
  if (size === undefined) return words.join();
  const stride = words.length / size;
  const row = (at: number) => nest(words.slice(at * stride, (at + 1) * stride), inner);
  return `[${Array.from({ length: size }, (_, at) => row(at)).join(", ")}]`;
}

function denseElements(
  caller: string,
  type: TypeLike,
  values: Scalar[] | { splat: Scalar },
  context?: Context,
) {
  const known = toType(caller, type, context);
  const { shape = [], elementType, hasStaticShape } = known;
  if (!elementType || !hasStaticShape)
    throw new TypeError(`${caller} needs a type of static shape, not ${known.toString()}.`);
  const parse = (text: string) =>
    Attribute.parse(`dense<${text}> : ${known.toString()}`, known.context);
  if ("splat" in values) return parse(spellScalar(elementType, values.splat));
  const count = shape.reduce((product, size) => product * size, 1);
  if (values.length !== count)
    throw new RangeError(
      `${known.toString()} has ${count} element(s), and ${values.length} were given.`,
    );
  return parse(
    count === 0
      ? ""
      : nest(
          values.map((value) => spellScalar(elementType, value)),
          shape,
        ),
  );
}

export const DenseElementsAttr = classOf(ofForm<"elements" | "type">("dense-elements"), {
  /** @param values all of them, in row-major order */
  get: (type: TypeLike, values: Iterable<Scalar>, context?: Context) =>
    denseElements("DenseElementsAttr.get", type, [...values], context),
  getSplat: (type: TypeLike, splat: Scalar, context?: Context) =>
    denseElements("DenseElementsAttr.getSplat", type, { splat }, context),
});

const isDenseArray = ofForm<"elements">("dense-array");

function denseArray(element: string) {
  const isIt = (value: unknown): value is Having<Attribute, "elements"> =>
    isDenseArray(value) && value.parts.first[0] === Type.parse(element, value.context).id;
  return classOf(isIt, {
    get(values: Iterable<Scalar>, context?: Context): Attribute {
      const type = toType("A dense array", element, context);
      const words = Array.from(values, (value) => spellScalar(type, value)).join(", ");
      return Attribute.parse(`array<${element}${words && `: ${words}`}>`, type.context);
    },
  });
}

export const DenseBoolArrayAttr = denseArray("i1");
export const DenseI8ArrayAttr = denseArray("i8");
export const DenseI16ArrayAttr = denseArray("i16");
export const DenseI32ArrayAttr = denseArray("i32");
export const DenseI64ArrayAttr = denseArray("i64");
export const DenseF32ArrayAttr = denseArray("f32");
export const DenseF64ArrayAttr = denseArray("f64");

const upTo = (length: number) => Array.from({ length }, (_, position) => position);

function affineMap(dims: number, symbols: number, results: AffineLike[], context?: Context) {
  const names = (prefix: string, count: number) =>
    upTo(count)
      .map((at) => `${prefix}${at}`)
      .join();
  const text = `(${names("d", dims)})[${names("s", symbols)}] -> (${results.map(toAffineExpr).join()})`;
  return build("AffineMap.get", `affine_map<${text}>`, context);
}

/** An affine map is always held by an attribute here, so this stands for `AffineMapAttr` too. */
export const AffineMap = classOf(ofForm<"dimCount" | "symbolCount" | "results">("affine-map"), {
  get: affineMap,
  getConstant: (value: number | bigint, context?: Context) => affineMap(0, 0, [value], context),
  getIdentity: (dims: number, context?: Context) =>
    affineMap(dims, 0, upTo(dims).map(AffineDimExpr.get), context),
  getPermutation: (order: number[], context?: Context) =>
    affineMap(order.length, 0, order.map(AffineDimExpr.get), context),
});

/** Returns the text inside the `loc(…)` of a location. */
function within(location: Attribute): string {
  if (location instanceof Location) return location.toString().slice("loc(".length, -1);
  throw new TypeError(`Expected a location, got ${describeValue(location)}.`);
}

export const Location = classOf(ofForm("location"), {
  unknown: (context?: Context): Attribute => build("Location.unknown", "loc(unknown)", context),
  file: (filename: string, line: number, column: number, context?: Context): Attribute =>
    build("Location.file", `loc(${quote(filename)}:${line}:${column})`, context),
  name: (name: string, child?: Attribute, context?: Context): Attribute =>
    build(
      "Location.name",
      `loc(${quote(name)}${child ? `(${within(child)})` : ""})`,
      context ?? child?.context,
    ),
  fused: (locations: Attribute[], context?: Context): Attribute =>
    build("Location.fused", `loc(fused[${locations.map(within).join()}])`, context, locations),
  callsite: (callee: Attribute, caller: Attribute): Attribute =>
    build(
      "Location.callsite",
      `loc(callsite(${within(callee)} at ${within(caller)}))`,
      callee.context,
    ),
});
