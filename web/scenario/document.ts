import { checkSize, Context, MLIRError, parseProblems, type bindings } from "../mlir/index.js";
import { cleanText, findPieces, pieceText, type Piece, type SetAside } from "../text/index.js";
import type { Scenario } from "./schema.js";
import {
  adviceNote,
  isError,
  problemOf,
  type Listing,
  type Outline,
  type Problem,
} from "./trace.js";

export type Input = Pick<Scenario, "ir" | "piece">;

export const PLAIN: bindings.PrintOptions = { generic: false, locations: false };

/** Runs `action`, and returns what the engine refused instead of throwing it. */
export function problemsOf(action: () => void): Problem[] {
  try {
    action();
    return [];
  } catch (error) {
    if (error instanceof MLIRError) return [error.problem];
    throw error;
  }
}

function choosePiece(pieces: Piece[], wanted: number | undefined): Piece | Problem {
  const piece = pieces[wanted === undefined && pieces.length === 1 ? 0 : (wanted ?? 0) - 1];
  if (piece) return piece;
  const message =
    wanted === undefined
      ? `the text holds ${pieces.length} pieces: choose one (--piece N)`
      : `there is no piece ${wanted}: the text holds ${pieces.length}`;
  const notes = pieces.map(({ name, firstLine }, index) => ({
    message: `piece ${index + 1}: ${name}`,
    place: { line: firstLine, column: 1 },
  }));
  return problemOf("pieces", message, { notes });
}

/** A pasted text, cleaned and parsed in a context of its own. Runs that only read share it. */
export class Document {
  readonly input: Input;
  setAside: SetAside[] = [];
  pieces: Piece[] = [];
  /** Absent when the text was refused or does not parse. */
  parsed: { context: Context; outline: Outline; root: number } | undefined;
  #text = "";
  #parseProblems: Problem[] = [];
  #verifierProblems: Problem[] = [];
  #listing: Listing | undefined;

  constructor({ ir, piece }: Input) {
    this.input = { ir, piece };
    const refusal = problemsOf(() => this.#parse());
    this.#parseProblems.push(...refusal);
  }

  #parse(): void {
    checkSize(this.input.ir.length);
    const cleaned = cleanText(this.input.ir);
    this.setAside = cleaned.setAside;
    this.pieces = findPieces(cleaned.text);
    const piece = choosePiece(this.pieces, this.input.piece);
    if ("message" in piece) return void this.#parseProblems.push(piece);

    this.#text = pieceText(cleaned.text, piece);
    const context = this.parseAgain();
    this.#parseProblems = parseProblems(context, this.#text);
    if (this.#parseProblems.some(isError)) {
      context.dispose();
      return;
    }
    context.call((session) => {
      const root = session.getRoot();
      this.parsed = { context, root, outline: session.getOutline() };
      this.#verifierProblems = session.verify(root);
    });
  }

  /** For a run that changes the IR. Its nodes have the same ids. The caller disposes of it. */
  parseAgain(): Context {
    return new Context(this.#text, { outline: true });
  }

  /** With `verify` off, the verifier's errors are only warnings. */
  problems(verify: boolean): Problem[] {
    const advice = adviceNote(
      "to go on with IR that does not verify, switch verification off (--no-verify)",
    );
    const last = this.#verifierProblems.findLast(isError);
    const verifier = this.#verifierProblems.map((problem): Problem => {
      if (!verify) return isError(problem) ? { ...problem, severity: "warning" } : problem;
      return problem === last ? { ...problem, notes: [...problem.notes, advice] } : problem;
    });
    return [...this.#parseProblems, ...verifier];
  }

  /** The IR as MLIR prints it. */
  get listing(): Listing {
    this.#listing ??= this.parsed?.context.call((session) => session.list(PLAIN));
    return this.#listing ?? { text: "", nodes: new Int32Array(), lines: new Int32Array() };
  }

  dispose(): void {
    this.parsed?.context.dispose();
  }
}

/** Bytecode as text, so that a Scenario always holds text. */
export function bytecodeToText(bytes: Uint8Array): { text: string; problems: Problem[] } {
  let text = "";
  const problems: Problem[] = [];
  const refusal = problemsOf(() => {
    const context = new Context(bytes, { outline: false });
    problems.push(...parseProblems(context, ""));
    if (!problems.some(isError))
      text = context.call((session) => session.print(session.getRoot(), PLAIN));
    context.dispose();
  });
  return { text, problems: [...problems, ...refusal] };
}
