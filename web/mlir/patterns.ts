import type { HostPattern } from "./bindings.js";
import { describeValue } from "./errors.js";
import type { Operation } from "./ir.js";
import type { PDLModule, PdlPatterns } from "./pdl.js";
import type { PatternRewriter } from "./rewriter.js";

/** A falsy return is success, and a truthy one is failure. */
export type PatternFunction = (op: Operation, rewriter: PatternRewriter) => unknown;

/** One below what MLIR takes for "impossible to match". */
const MAX_BENEFIT = 65534;

interface Patterns {
  canonicalize: boolean;
  hosted: (HostPattern & { apply: PatternFunction })[];
  pdl: PdlPatterns[];
}

/** Patterns that no longer change. They belong to no module, and can be applied to any. */
export class FrozenRewritePatternSet {
  /** @internal */
  readonly patterns: Patterns;

  /** @internal */
  constructor(patterns: Patterns) {
    this.patterns = patterns;
  }
}

export class RewritePatternSet {
  readonly #patterns: Patterns = { canonicalize: false, hosted: [], pdl: [] };
  /** @internal The script that is adding patterns. */
  file = "";

  /**
   * Adds a pattern, which goes by its function's name.
   * @param rootName the operations to try it on, or `"*"` for all
   */
  add(rootName: string, apply: PatternFunction, benefit = 1): this {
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
    hosted.push({ name, file: this.file, root: rootName === "*" ? "" : rootName, benefit, apply });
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
    return new FrozenRewritePatternSet({ canonicalize, hosted: [...hosted], pdl: [...pdl] });
  }
}
