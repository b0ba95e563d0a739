// This file makes the builtin types. Each is written out and given to MLIR's parser, which checks
// it and so reports a bad shape or element type where its C++ constructor would assert.

import type { Context } from "./context.js";
import {
  attributeId,
  classOf,
  DYNAMIC_SIZE,
  SHAPED_FORMS,
  Type,
  typeId,
  type AttributeLike,
  type Having,
  type TypeLike,
} from "./elements.js";
import { describeValue, checkKeys } from "./errors.js";
import { contextOf } from "./handle.js";

type Unranked = Having<Type, "elementType">;
type Ranked = Having<Type, "elementType" | "shape" | "rank">;

// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- it is what `instanceof` narrows to
function ofForm<Instance extends Type>(...forms: string[]) {
  return (value: unknown): value is Instance =>
    value instanceof Type && forms.includes(value.parts.form);
}

/** Parses what `spell` makes of `members`, which all have to be types of one context. */
function build(
  caller: string,
  members: TypeLike[],
  given: Context | undefined,
  spell: (context: Context) => string,
): Type {
  const context = contextOf(caller, given, members);
  for (const member of members) typeId(context, member);
  return Type.parse(spell(context), context);
}

function spellSizes(shape: number[], scalable: boolean[] = []): string {
  if (!Array.isArray(shape))
    throw new TypeError(`Expected a shape such as [2, 3], got ${describeValue(shape)}.`);
  const spell = (size: number) => {
    if (size === DYNAMIC_SIZE) return "?";
    if (Number.isSafeInteger(size) && size >= 0) return String(size);
    throw new RangeError(
      `A size is a whole number from 0, or ShapedType.getDynamicSize(), not ${describeValue(size)}.`,
    );
  };
  return shape.map((size, at) => (scalable[at] ? `[${spell(size)}]x` : `${spell(size)}x`)).join("");
}

interface ShapedOptions {
  encoding?: AttributeLike | undefined;
  layout?: AttributeLike | undefined;
  memorySpace?: AttributeLike | undefined;
  scalable?: boolean[] | undefined;
  context?: Context;
}

function shaped<Key extends keyof ShapedOptions>(
  caller: string,
  keyword: string,
  keys: Key[],
): (
  shape: number[] | "*",
  element: TypeLike,
  options?: Pick<ShapedOptions, Key | "context">,
) => Type {
  return (shape, element, options: ShapedOptions = {}) => {
    checkKeys(caller, options, [...keys, "context"]);
    const { encoding, layout, memorySpace, scalable } = options;
    const attributes = [encoding, layout, memorySpace].filter((given) => given !== undefined);
    return build(caller, [element], options.context, (context) => {
      for (const attribute of attributes) attributeId(context, attribute);
      const sizes = shape === "*" ? "*x" : spellSizes(shape, scalable);
      return `${keyword}<${sizes}${[element, ...attributes].join(", ")}>`;
    });
  };
}

const named = (caller: string, name: string) => (context?: Context) =>
  Type.parse(name, contextOf(caller, context));

const integer = (prefix: string) => (width: number, context?: Context) =>
  named("IntegerType", `${prefix}${width}`)(context) as Having<Type, "width">;

export const IntegerType = classOf(ofForm<Having<Type, "width">>("integer"), {
  getSignless: integer("i"),
  getSigned: integer("si"),
  getUnsigned: integer("ui"),
});

export const IndexType = classOf(ofForm("index"), { get: named("IndexType.get", "index") });
export const NoneType = classOf(ofForm("none"), { get: named("NoneType.get", "none") });
export const FloatType = classOf(ofForm<Having<Type, "width">>("float"), {});

function float(name: string) {
  const isIt = (value: unknown): value is Having<Type, "width"> =>
    value instanceof FloatType && value.toString() === name;
  return classOf(isIt, { get: named(`${name.toUpperCase()}Type.get`, name) });
}

export const BF16Type = float("bf16");
export const F16Type = float("f16");
export const F32Type = float("f32");
export const F64Type = float("f64");

export const ComplexType = classOf(ofForm<Unranked>("complex"), {
  get: (element: TypeLike, context?: Context) =>
    build(
      "ComplexType.get",
      [element],
      context,
      () => `complex<${element.toString()}>`,
    ) as Unranked,
});

export const TupleType = classOf(ofForm<Having<Type, "types">>("tuple"), {
  getTuple: (types: TypeLike[], context?: Context) =>
    build("TupleType.getTuple", types, context, () => `tuple<${types.join(", ")}>`),
});

export const FunctionType = classOf(ofForm<Having<Type, "inputs" | "results">>("function"), {
  get: (inputs: TypeLike[], results: TypeLike[], context?: Context) =>
    build(
      "FunctionType.get",
      [...inputs, ...results],
      context,
      () => `(${inputs.join(", ")}) -> (${results.join(", ")})`,
    ),
});

export const ShapedType = classOf(ofForm<Unranked>(...SHAPED_FORMS), {
  getDynamicSize: () => DYNAMIC_SIZE,
  isDynamicSize: (size: number) => size === DYNAMIC_SIZE,
});

const vector = shaped("VectorType.get", "vector", ["scalable"]);
const tensor = shaped("RankedTensorType.get", "tensor", ["encoding"]);
const memref = shaped("MemRefType.get", "memref", ["layout", "memorySpace"]);

type Getter<Make extends (...values: never[]) => Type> = (
  shape: number[],
  element: TypeLike,
  options?: Parameters<Make>[2],
) => Ranked;

export const VectorType = classOf(ofForm<Ranked>("vector"), {
  get: vector as Getter<typeof vector>,
});
export const RankedTensorType = classOf(ofForm<Ranked>("ranked-tensor"), {
  get: tensor as Getter<typeof tensor>,
});
export const MemRefType = classOf(ofForm<Ranked>("memref"), {
  get: memref as Getter<typeof memref>,
});

export const UnrankedTensorType = classOf(ofForm<Unranked>("unranked-tensor"), {
  get: (element: TypeLike, options?: Pick<ShapedOptions, "context">) =>
    shaped("UnrankedTensorType.get", "tensor", [])("*", element, options) as Unranked,
});
export const UnrankedMemRefType = classOf(ofForm<Unranked>("unranked-memref"), {
  get: (element: TypeLike, options?: Pick<ShapedOptions, "memorySpace" | "context">) =>
    shaped("UnrankedMemRefType.get", "memref", ["memorySpace"])("*", element, options) as Unranked,
});
