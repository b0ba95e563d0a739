import { cleanText } from "../text/index.js";
import { Attribute, Type } from "./elements.js";
import type { PdlFile, PdlValue } from "./bindings.js";
import type { Context } from "./context.js";
import { describeValue } from "./errors.js";
import { idOf, wrapElement, wrapNode, type Handle, type HandleClass } from "./handle.js";
import { Operation, Value } from "./ir.js";
import type { Module } from "./module.js";
import { RewritePatternSet, type FrozenRewritePatternSet } from "./patterns.js";
import type { PatternRewriter } from "./rewriter.js";

export type PDLValue = Value | Operation | Type | Attribute | Value[] | Type[];

/** A native function returns a falsy value for success, and a truthy one for failure. */
export type PDLFunction = (
  rewriter: PatternRewriter,
  results: PDLResultList,
  values: (PDLValue | undefined)[],
) => unknown;

/** A native PDL function appends its results to this list. */
export class PDLResultList {
  /** @internal */
  readonly results: PdlValue[] = [];
  readonly #context: Context;

  /** @internal */
  constructor(context: Context) {
    this.#context = context;
  }

  append(value: PDLValue): void {
    const members: Handle[] = [value].flat();
    const [kind, type] = classify(value);
    this.results.push({
      kind,
      ids: Int32Array.from(members, (member) => idOf(type, this.#context, member)),
    });
  }
}

function classify(value: PDLValue): [PdlValue["kind"], HandleClass<Handle>] {
  if (Array.isArray(value))
    return value[0] instanceof Type ? ["type-range", Type] : ["value-range", Value];
  if (value instanceof Value) return ["value", Value];
  if (value instanceof Operation) return ["operation", Operation];
  if (value instanceof Attribute) return ["attribute", Attribute];
  if (value instanceof Type) return ["type", Type];
  throw new TypeError(
    `Expected a Value, Operation, Type or Attribute, got ${describeValue(value)}.`,
  );
}

export function wrapPdlValue(context: Context, { kind, ids }: PdlValue): PDLValue | undefined {
  const values = () => Array.from(ids, (id) => wrapNode(Value, context, id));
  const types = () => Array.from(ids, (id) => wrapElement(Type, context, id));
  if (kind === "value-range") return values();
  if (kind === "type-range") return types();
  const [id] = ids;
  if (id === undefined) return undefined;
  if (kind === "operation") return wrapNode(Operation, context, id);
  if (kind === "attribute") return wrapElement(Attribute, context, id);
  return kind === "value" ? values()[0] : types()[0];
}

/** This is a PDLModule as it stood when it was added to a pattern set. */
export interface PdlPatterns {
  file: PdlFile;
  constraints: ReadonlyMap<string, PDLFunction>;
  rewrites: ReadonlyMap<string, PDLFunction>;
}

/**
 * A PDLModule holds patterns in the PDL dialect or in PDLL. They are compiled when a driver applies
 * them.
 */
export class PDLModule {
  readonly #source: string;
  readonly #name: string;
  #isPdll = false;
  readonly #constraints = new Map<string, PDLFunction>();
  readonly #rewrites = new Map<string, PDLFunction>();

  /** @param source a module of `pdl.pattern` operations, or its text */
  constructor(source: Module | string, name = "patterns.mlir") {
    this.#source = source.toString();
    this.#name = name;
  }

  /** PDLL that includes `.td` files needs `await loadIncludes()` first. */
  static fromPDLL(source: string, name = "patterns.pdll"): PDLModule {
    const module = new PDLModule(source, name);
    module.#isPdll = true;
    return module;
  }

  registerConstraintFunction(name: string, constraint: PDLFunction): void {
    this.#constraints.set(name, constraint);
  }

  registerRewriteFunction(name: string, rewrite: PDLFunction): void {
    this.#rewrites.set(name, rewrite);
  }

  freeze(): FrozenRewritePatternSet {
    return new RewritePatternSet().addPDL(this).freeze();
  }

  /** @internal */
  snapshot(): PdlPatterns {
    const file = {
      name: this.#name,
      source: cleanText(this.#source, { isMlir: !this.#isPdll }).text,
      isPdll: this.#isPdll,
      constraints: [...this.#constraints.keys()],
      rewrites: [...this.#rewrites.keys()],
    };
    return { file, constraints: new Map(this.#constraints), rewrites: new Map(this.#rewrites) };
  }
}
