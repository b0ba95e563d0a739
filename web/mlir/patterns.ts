import type { HostPattern } from "./bindings.js";
import {
  checkConverter,
  ConversionTarget,
  type ConversionPatternRewriter,
  type Rule,
  type TypeConverter,
} from "./conversion.js";
import { describeValue } from "./errors.js";
import type { Operation, Value } from "./ir.js";
import type { PDLModule, PdlPatterns } from "./pdl.js";
import type { PatternRewriter } from "./rewriter.js";

/** A pattern returns a falsy value for success, and a truthy one for failure. */
export type PatternFunction = (op: Operation, rewriter: PatternRewriter) => unknown;

/**
 * A conversion pattern returns what a PatternFunction does. The adaptor has the converted operands,
 * and `op` still has the old ones.
 */
export type ConversionPatternFunction = (
  op: Operation,
  adaptor: { operands: Value[] },
  typeConverter: TypeConverter | undefined,
  rewriter: ConversionPatternRewriter,
) => unknown;

/**
 * This is a pattern that the host has added. If it has neither function, it is one of MLIR's own
 * patterns, which `form` names.
 */
interface Hosted extends Omit<HostPattern, "converter"> {
  apply?: PatternFunction;
  convert?: ConversionPatternFunction;
  converter?: TypeConverter | undefined;
}

/** This is one below the benefit that MLIR takes to mean "impossible to match". */
const MAX_BENEFIT = 65534;

interface Patterns {
  canonicalize: boolean;
  hosted: Hosted[];
  pdl: PdlPatterns[];
  rules: Rule[];
}

/**
 * A frozen set holds patterns that no longer change. They belong to no module, and can be applied
 * to any.
 */
export class FrozenRewritePatternSet {
  /** @internal */
  readonly patterns: Patterns;

  /** @internal */
  constructor(patterns: Patterns) {
    this.patterns = patterns;
  }
}

export class RewritePatternSet {
  /**
   * This target says what is legal when the page's or the command's conversion driver runs these
   * patterns.
   */
  readonly target = new ConversionTarget();
  readonly #patterns: Omit<Patterns, "rules"> = { canonicalize: false, hosted: [], pdl: [] };
  /** @internal The script that is adding patterns. */
  file = "";

  /**
   * Adds a pattern, which goes by its function's name.
   * @param rootName the operations to try it on, or `"*"` for all
   */
  add(rootName: string, apply: PatternFunction, benefit = 1): this {
    return this.#add(rootName, apply, { form: "rewrite", benefit, apply });
  }

  /** Adds a pattern for the conversion driver, which is given the converted operands. */
  addConversion(
    rootName: string,
    convert: ConversionPatternFunction,
    typeConverter?: TypeConverter,
    benefit = 1,
  ): this {
    const converter = typeConverter && checkConverter(typeConverter);
    return this.#add(rootName, convert, { form: "conversion", benefit, convert, converter });
  }

  /** @internal */
  addUpstream(form: Hosted["form"], name: string, root: string, given: TypeConverter): void {
    const converter = checkConverter(given);
    this.#patterns.hosted.push({ name, file: this.file, root, benefit: 1, form, converter });
  }

  #add(
    rootName: string,
    apply: { name: string },
    rest: Omit<Hosted, "name" | "file" | "root">,
  ): this {
    const { benefit } = rest;
    if (typeof rootName !== "string" || rootName === "" || typeof apply !== "function") {
      throw new TypeError(
        `Expected an operation's name and a function, got ${describeValue(rootName)} and ${describeValue(apply)}.`,
      );
    }
    if (!Number.isInteger(benefit) || benefit < 0 || benefit > MAX_BENEFIT) {
      throw new RangeError(
        `A benefit is a whole number from 0 to ${MAX_BENEFIT}, not ${describeValue(benefit)}.`,
      );
    }
    const { hosted } = this.#patterns;
    const name = apply.name || `${rootName} #${hosted.length + 1}`;
    hosted.push({ name, file: this.file, root: rootName === "*" ? "" : rootName, ...rest });
    return this;
  }

  /** Adds the canonicalization patterns of the dialects that the rewritten module has loaded. */
  addCanonicalization(): this {
    this.#patterns.canonicalize = true;
    return this;
  }

  addPDL(module: PDLModule): this {
    this.#patterns.pdl.push(module.snapshot());
    return this;
  }

  freeze(): FrozenRewritePatternSet {
    const { canonicalize, hosted, pdl } = this.#patterns;
    const rules = [...this.target.rules];
    return new FrozenRewritePatternSet({ canonicalize, hosted: [...hosted], pdl: [...pdl], rules });
  }
}

/** Adds MLIR's pattern that converts the signature and the entry block of such functions. */
export function populateFunctionOpInterfaceTypeConversionPattern(
  opName: string,
  patterns: RewritePatternSet,
  converter: TypeConverter,
): void {
  if (typeof opName !== "string" || opName === "")
    throw new TypeError(`Expected a name such as "func.func" first, got ${describeValue(opName)}.`);
  patterns.addUpstream("signature", "FunctionOpInterfaceSignatureConversion", opName, converter);
}

type Populate = (patterns: RewritePatternSet, converter: TypeConverter) => void;

export const populateCallOpTypeConversionPattern: Populate = (patterns, converter) =>
  patterns.addUpstream("call", "CallOpSignatureConversion", "func.call", converter);

export const populateReturnOpTypeConversionPattern: Populate = (patterns, converter) =>
  patterns.addUpstream("return", "ReturnOpTypeConversion", "func.return", converter);

export const populateBranchOpInterfaceTypeConversionPattern: Populate = (patterns, converter) =>
  patterns.addUpstream("branch", "BranchOpInterfaceTypeConversion", "", converter);

/** Adds MLIR's patterns that convert the `cf` dialect's branches, and the blocks that they lead to. */
export const populateCFStructuralTypeConversions: Populate = (patterns, converter) =>
  patterns.addUpstream("control-flow", "CFStructuralTypeConversions", "", converter);
