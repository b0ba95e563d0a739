import type { QuickJSContext, QuickJSHandle } from "quickjs-emscripten-core";
import { Context, createProblem, STOPPED } from "../../mlir/bridge.js";
import {
  Block,
  crashOf,
  EngineError,
  MLIRError,
  Operation,
  progress,
  type bindings,
  type Node,
  type RewriteCallbacks,
} from "../../mlir/index.js";
import type { Script } from "../schema.js";
import type { LogEntry, Problem } from "../trace.js";
import { explainThrown } from "./explain.js";
import type { GuestApi } from "./guest.js";
import { LIBRARY_NAME, type Machine } from "./machine.js";
import { Wire, type HostApi, type Thrown } from "./wire.js";

const MAX_LOG_ENTRIES = 10_000;
const MAX_LOG_LENGTH = 10_000;
const MAX_OPEN_MODULES = 100;

/**
 * A script may call only these methods, which are the ones that the library calls. A new method
 * stays the host's alone until it is listed here.
 */
const ALLOWED: ReadonlySet<string> = new Set<keyof bindings.Session>([
  ...(["getParseProblems", "getRoot", "print", "verify", "kindOf", "isAlive", "related"] as const),
  ...(["indexOf", "placeOf", "nameOf", "spell", "matches", "usesOf", "typeOf"] as const),
  ...(["locationOf", "attributesOf", "parseAttribute", "parseType", "printElement"] as const),
  ...(["inspectAttribute", "create", "cloneOperation", "appendBlock", "insert", "detach"] as const),
  ...(["erase", "replace", "replaceUses", "setOperand", "setAttribute", "setType"] as const),
  ...(["beginModification", "endModification", "notifyMatchFailure", "walk", "rewrite"] as const),
  ...(["factsOf", "takeApart", "floatAttribute", "dominates", "lookUpSymbol"] as const),
  ...(["symbolUsers", "convertedOperands", "remap", "convertRegionTypes", "addArgument"] as const),
  ...(["eraseArgument", "setOperands", "setLocation", "createBlock", "splitBlock"] as const),
  ...(["inlineBlock", "inlineRegion", "eraseBlock"] as const),
]);

/**
 * When the sandbox can no longer answer, each callback gives MLIR the value under its name here.
 */
const GIVE_UP = {
  visit: STOPPED,
  onPattern: "abort",
  onNative: { verdict: "abort", results: [] },
  onNotice: false,
} as const;

/** This is thrown to end the host's side of a script that has failed. `finish` has the reason. */
class ScriptFailure extends MLIRError {
  constructor() {
    super(createProblem("misuse", "the script failed"));
  }
}

/** Runs scripts that may have come in someone else's link. */
export class Sandbox {
  readonly #machine: Machine;
  readonly #vm: QuickJSContext;
  readonly #logs: LogEntry[];
  /** The first context is the Scenario's, and scripts have parsed the others. */
  readonly #contexts: Context[];
  readonly #scripts: Script[] = [];
  readonly #wire = new Wire((message) => this.#send(message));
  readonly #connection: QuickJSHandle;
  readonly #guest: GuestApi;
  #thrown: Thrown | undefined;
  #crash: Error | undefined;
  /** This is set when the run has come to the checkpoint at which it was to stop. */
  #isHalted = false;
  readonly #progress = progress();

  constructor(machine: Machine, context: Context, logs: LogEntry[]) {
    const vm = (this.#vm = machine.vm);
    this.#machine = machine;
    this.#contexts = [context];
    this.#logs = logs;

    const host: HostApi = {
      openSession: (text, options) => this.#openSession(text, options),
      call: (session, method, values) => this.#call(session, method, values),
      log: (message) => this.#log(message),
    };
    const receive = vm.newFunction("send", (message) =>
      vm.newString(this.#receive(vm.getString(message))),
    );
    const module = vm
      .evalCode(`export { connect } from "${LIBRARY_NAME}";`, "<sandbox>", { type: "module" })
      .unwrap();
    this.#connection = vm
      .callMethod(module, "connect", [receive, vm.newString(this.#wire.encode(host))])
      .unwrap();
    this.#guest = this.#wire.decode(
      vm.getString(vm.getProp(this.#connection, "encodedGuest")),
    ) as GuestApi;
  }

  runWalkScript(script: Script, root: Node): void {
    this.#load(script);
    const kind = root instanceof Operation ? "op" : root instanceof Block ? "block" : "region";
    this.#check(this.#guest.runWalk(root.id, kind));
  }

  loadPatterns(scripts: Script[]): RewriteCallbacks {
    for (const script of scripts) {
      this.#load(script);
      this.#check(this.#guest.addPatterns(script.name));
    }
    const { sources, takeThrown, onPattern, onNative, onNotice } = this.#guest.freezePatterns();
    return {
      sources,
      onPattern: this.#shield(onPattern, GIVE_UP.onPattern),
      onNative: this.#shield(onNative, GIVE_UP.onNative) as RewriteCallbacks["onNative"],
      onNotice: this.#shield(onNotice, GIVE_UP.onNotice),
      rethrow: () => this.#check(this.#thrown ?? takeThrown()),
    };
  }

  /**
   * Frees what scripts parsed, and returns the problems to report. A script's own failure takes the
   * place of the problems that it caused.
   */
  finish(problems: Problem[]): Problem[] {
    for (const context of this.#contexts.slice(1)) context.dispose();
    if (this.#isHalted) return [];
    return this.#thrown ? [explainThrown(this.#thrown, this.#scripts)] : problems;
  }

  #check(thrown: Thrown | undefined): void {
    if (thrown || this.#thrown || this.#crash || this.#isHalted) this.#fail(thrown);
  }

  #fail(thrown?: Thrown): never {
    this.#thrown ??= thrown;
    if (this.#crash) throw this.#crash;
    throw new ScriptFailure();
  }

  #unwrap(
    result: { error: QuickJSHandle } | { error?: undefined; value: QuickJSHandle },
  ): QuickJSHandle {
    if (!result.error) return result.value;
    const dumped = this.#vm.dump(result.error) as Partial<Thrown> | string | null;
    const {
      name = "InternalError",
      message = "out of memory",
      stack = "",
    } = typeof dumped === "object"
      ? (dumped ?? {})
      : { name: "The script threw", message: dumped || undefined };
    this.#thrown ??= this.#machine.isExhausted()
      ? { name: "InternalError", message: "interrupted", stack }
      : { name, message, stack };
    this.#machine.halt();
    this.#fail();
  }

  #load({ name, source }: Script): void {
    this.#scripts.push({ name, source });
    const state = this.#vm.getPromiseState(
      this.#unwrap(this.#enter(() => this.#vm.evalCode(source, name, { type: "module" }))),
    );
    if (state.type === "pending")
      this.#fail({ name: "TypeError", message: "a script cannot use await", stack: "" });
    this.#unwrap(this.#vm.callMethod(this.#connection, "setScript", [this.#unwrap(state)]));
  }

  #passCheckpoint(): void {
    if (!this.#progress.checkpoint()) return;
    this.#isHalted = true;
    this.#machine.halt();
    this.#fail();
  }

  /** Runs the script's code. If that throws, the script stays marked as what was running. */
  #enter<T>(run: () => T): T {
    this.#passCheckpoint();
    const depth = this.#progress.enterScript();
    const result = run();
    if (this.#crash) throw this.#crash;
    this.#progress.leaveScript(depth);
    return result;
  }

  #send(message: string): string {
    const vm = this.#vm;
    const reply = this.#enter(() =>
      vm.newString(message).consume((text) => vm.callMethod(this.#connection, "receive", [text])),
    );
    return this.#unwrap(reply).consume((text) => vm.getString(text));
  }

  #receive(message: string): string {
    try {
      return this.#wire.receive(message);
    } catch (error) {
      // A script must not be able to catch this and go on.
      if (
        error instanceof EngineError ||
        (error instanceof Error && crashOf(error).cause === "stack")
      ) {
        this.#crash ??= error;
        this.#machine.halt();
      }
      throw error;
    }
  }

  /**
   * Wraps a callback so that it returns `fallback` when the script is stopped. The stop cannot be
   * caught inside the sandbox, and must not unwind through MLIR.
   */
  #shield<Values extends unknown[], Result, Fallback>(
    callback: (...values: Values) => Result,
    giveUp: Fallback,
  ) {
    return (...values: Values): Result | Fallback => {
      try {
        return this.#thrown ? giveUp : callback(...values);
      } catch (error) {
        if (error instanceof ScriptFailure) return giveUp;
        throw error;
      }
    };
  }

  #openSession(text: string | number[], options: { outline: boolean }): number {
    if (this.#contexts.filter(({ isDisposed }) => !isDisposed).length > MAX_OPEN_MODULES) {
      throw new Error(
        `A script may have at most ${MAX_OPEN_MODULES} modules open: dispose of some.`,
      );
    }
    return (
      this.#contexts.push(
        new Context(typeof text === "string" ? text : Uint8Array.from(text), options),
      ) - 1
    );
  }

  #call(index: number, method: string, values: unknown[]): ReturnType<HostApi["call"]> {
    this.#machine.chargeEngineCall();
    this.#passCheckpoint();
    const context = this.#contexts[index];
    if (!context || (method === "delete" && index === 0))
      throw new Error("The Scenario's own module cannot be disposed.");
    const fallbacks =
      method === "walk" ? [GIVE_UP.visit] : [GIVE_UP.onPattern, GIVE_UP.onNative, GIVE_UP.onNotice];
    const shielded = values.map((value, position) =>
      typeof value === "function"
        ? this.#shield(value as () => unknown, fallbacks[position - 1])
        : value,
    );
    try {
      if (method === "delete") {
        context.dispose();
        return {};
      }
      if (!ALLOWED.has(method)) throw new Error(`A script cannot call ${method}.`);
      return {
        value: context.call(
          (session) =>
            Reflect.apply(
              Reflect.get(session, method) as () => unknown,
              session,
              shielded,
            ) as unknown,
        ),
      };
    } catch (error) {
      if (error instanceof MLIRError) return { problem: error.problem };
      throw error;
    }
  }

  #log(message: string): void {
    const step = this.#contexts[0]?.call((session) => session.getCurrentStep()) ?? -1;
    const { length } = this.#logs;
    if (length < MAX_LOG_ENTRIES)
      this.#logs.push({ step, message: message.slice(0, MAX_LOG_LENGTH) });
    else if (length === MAX_LOG_ENTRIES)
      this.#logs.push({ step, message: `(the log is cut at ${MAX_LOG_ENTRIES} entries)` });
  }
}
