import type { Session } from "../../build/wasm/full.js";
import type { Problem } from "./bindings.js";
import { createProblem, describeValue, MLIRError, throwErrors } from "./errors.js";
import { Operation } from "./ir.js";
import { Module } from "./module.js";
import { withPasses } from "./passes.js";

function parse(pipeline: string, more = ""): string {
  const { text, error } = withPasses((engine) => engine.parsePipeline(pipeline, more));
  if (text === "") throw new MLIRError(createProblem("pass", error.trim()));
  return text;
}

/** This is MLIR's pass manager. It belongs to no module, and can run on any number of them. */
export class PassManager {
  #pipeline: string;
  #verifies = true;

  /** @param anchorOp the name of the operations that it runs on */
  constructor(anchorOp = "any") {
    this.#pipeline = parse(`${anchorOp}()`);
  }

  /** Takes a textual pipeline with its anchor, such as `builtin.module(func.func(cse))`. */
  static parse(pipeline: string): PassManager {
    const manager = new PassManager();
    manager.#pipeline = parse(pipeline);
    return manager;
  }

  /** Adds the passes of a textual pipeline without an anchor, such as `cse,canonicalize`. */
  add(pipeline: string): void {
    this.#pipeline = parse(this.#pipeline, pipeline);
  }

  /** Sets whether the verifier runs after each pass, which it does by default. */
  enableVerifier(enable: boolean): void {
    this.#verifies = enable;
  }

  /**
   * Throws an MLIRError if a pass fails, and otherwise returns the warnings and remarks. Handles of
   * what the passes kept stay good, and those of what they erased throw.
   */
  run(target: Operation | Module): Problem[] {
    const root = target instanceof Module ? target.operation : target;
    if (!((root as unknown) instanceof Operation))
      throw new TypeError(`Expected Operation or Module, got ${describeValue(root)}.`);
    const diagnostics = root.context.call((session) =>
      withPasses(
        (engine) => engine.runPipeline(session as Session, root.id, this.#pipeline, this.#verifies),
        root.context.engine,
      ),
    );
    throwErrors(diagnostics);
    return diagnostics;
  }

  /** Returns the textual pipeline, with every option. */
  toString(): string {
    return this.#pipeline;
  }
}
