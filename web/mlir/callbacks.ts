import {
  NO_ID,
  type NativeReply,
  type NativeRequest,
  type Notice,
  type PatternSources,
} from "./bindings.js";
import type { Context } from "./context.js";
import { ConversionPatternRewriter } from "./conversion.js";
import { describeValue } from "./errors.js";
import { Exceptions, wrapNode } from "./handle.js";
import { Block, Operation, Value } from "./ir.js";
import type { FrozenRewritePatternSet } from "./patterns.js";
import { PDLResultList, wrapPdlValue } from "./pdl.js";
import { Questions } from "./questions.js";
import { PatternRewriter } from "./rewriter.js";

/** A listener hears what a driver does. It may read the IR, but not change it. */
export interface RewriteListener {
  /** This is also called for an operation that was moved. */
  notifyOperationInserted?(op: Operation): void;
  notifyOperationModified?(op: Operation): void;
  notifyOperationReplaced?(op: Operation, replacement: Value[]): void;
  /** This is called while the operation can still be read. */
  notifyOperationErased?(op: Operation): void;
  notifyBlockInserted?(block: Block): void;
  notifyBlockErased?(block: Block): void;
  notifyPatternBegin?(pattern: string, op: Operation): void;
  notifyPatternEnd?(pattern: string, succeeded: boolean): void;
  notifyMatchFailure?(reason: string): void;
}

type Verdict = NativeReply["verdict"];

/**
 * This is a pattern set in the form that the engine takes. No callback throws. An exception is
 * held, and `rethrow` throws it afterwards.
 */
export interface RewriteCallbacks {
  sources: Omit<PatternSources, "disabled">;
  onPattern: (pattern: number, op: number) => Verdict;
  onNative: (request: NativeRequest) => NativeReply;
  onNotice: (notice: Notice) => boolean;
  rethrow: () => void;
}

function tell(listener: RewriteListener, context: Context, notice: Notice): void {
  const op = () => wrapNode(Operation, context, notice.node);
  const block = () => wrapNode(Block, context, notice.node);
  switch (notice.kind === "change" ? notice.change : notice.kind) {
    case "inserted":
    case "moved":
      return listener.notifyOperationInserted?.(op());
    case "modified":
      return listener.notifyOperationModified?.(op());
    case "replaced":
      return listener.notifyOperationReplaced?.(
        op(),
        Array.from(notice.values, (id) => wrapNode(Value, context, id)),
      );
    case "erased":
      return listener.notifyOperationErased?.(op());
    case "block-inserted":
      return listener.notifyBlockInserted?.(block());
    case "block-erased":
      return listener.notifyBlockErased?.(block());
    case "pattern-begin":
      return listener.notifyPatternBegin?.(notice.text, op());
    case "pattern-end":
      return listener.notifyPatternEnd?.(notice.text, notice.succeeded);
    case "match-failure":
      return listener.notifyMatchFailure?.(notice.text);
    case "unreported":
      return;
  }
}

export function createCallbacks(
  context: Context,
  set: FrozenRewritePatternSet,
  listener: RewriteListener = {},
  rules = set.patterns.rules,
): RewriteCallbacks {
  const { patterns } = set;
  const questions = new Questions(context, rules);
  const exceptions = new Exceptions();
  const attempt = (action: () => unknown): Verdict => {
    try {
      const result = action();
      if (result instanceof Promise)
        throw new TypeError(`A pattern returned ${describeValue(result)}.`);
      return result ? "failure" : "success";
    } catch (error) {
      exceptions.hold(error);
      return "abort";
    }
  };
  return {
    sources: {
      canonicalize: patterns.canonicalize,
      hosted: patterns.hosted.map(({ name, file, root, benefit, form, converter }) => ({
        name,
        file,
        root,
        benefit,
        form,
        converter: converter ? questions.numberOf(converter) : -1,
      })),
      rules: rules.map(({ name, isDialect, legality }) => ({ name, isDialect, legality })),
      files: patterns.pdl.map(({ file }) => file),
    },
    onPattern(index, id) {
      const op = wrapNode(Operation, context, id);
      const { apply, convert, converter } = patterns.hosted[index] ?? {};
      return attempt(() => {
        if (!convert) return apply?.(op, new PatternRewriter(context, op));
        const ids = context.call((session) => session.convertedOperands());
        const operands = Array.from(ids, (operand) => wrapNode(Value, context, operand));
        const rewriter = new ConversionPatternRewriter(context, op, questions.numberOf);
        return convert(op, { operands }, converter, rewriter);
      });
    },
    onNative(request) {
      const { name, file, isConstraint, values } = request;
      const { before } = request.insertion;
      const list = new PDLResultList(context);
      if (name.startsWith("?"))
        return { verdict: attempt(() => questions.answer(request, list)), results: list.results };
      const native = patterns.pdl[file]?.[isConstraint ? "constraints" : "rewrites"].get(name);
      const rewriter = new PatternRewriter(
        context,
        before === NO_ID ? undefined : wrapNode(Operation, context, before),
      );
      const verdict = attempt(() =>
        native?.(
          rewriter,
          list,
          values.map((value) => wrapPdlValue(context, value)),
        ),
      );
      return { verdict, results: list.results };
    },
    onNotice: (notice) => attempt(() => tell(listener, context, notice)) !== "abort",
    rethrow: () => exceptions.rethrow(),
  };
}
