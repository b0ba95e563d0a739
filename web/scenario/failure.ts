// After the engine has died, the same call is made again on a new one, with precautions that keep
// it from what killed the last. That is how a failed run still has its steps and its IR.

import { describeCrash, type Crash, type Mark } from "../mlir/crash.js";
import type { bindings } from "../mlir/index.js";
import { adviceNote, problemOf, type Problem } from "./trace.js";

/** A Position is a Mark, with what only the worker knows. */
export interface Position extends Mark {
  /** Whether the run is one that was made only to explain the first. */
  isAside: boolean;
  /** Whether the run has used up its time, and is stopping of its own accord. */
  isOverdue: boolean;
}

interface Circumstances {
  position?: Position | undefined;
  /** A pass had reported these errors by then. */
  reported?: Problem[];
}

export type Failure = Circumstances &
  (
    | { kind: "crash"; crash: Crash }
    /** The engine had run for `elapsed` seconds when it was last heard from. */
    | { kind: "timeout"; seconds: number; elapsed: number }
    /** The worker was lost, either before or after its engine had started. */
    | { kind: "lost"; message: string; hasStarted: boolean }
  );

/** This is thrown for a call that was dropped, and so has neither a result nor a failure. */
export class Cancelled extends Error {}

export interface Precautions {
  /** This is the first failure, which the repeated call reports as its own. */
  problem?: Problem;
  /** A pass had reported these errors before the first failure. */
  reported?: Problem[] | undefined;
  /** The call leaves out the parsing, or the verifying, of the input. */
  skip?: "parser" | "verifier";
  listings?: bindings.Policy["listings"];
  /** The run stops at this checkpoint. */
  stopAt?: number;
  /** To find what hangs, every tick from this one on is announced, for at most this long. */
  probe?: { from: number; seconds: number; limit: number };
  /** The call leaves out the runs that only explain the first. */
  skipsAsides?: boolean;
}

/** Scripts that call one another this deeply have used up the stack, whoever takes the last of it. */
const DEEP_RECURSION = 8;

export function timedOut(seconds: number, mark: Mark | undefined): Problem {
  const limit = `the time limit of ${seconds} s`;
  if (mark?.party === "script") {
    const message = `${mark.description} was stopped at ${limit}: look for an endless loop in it`;
    return problemOf("timeout", message, { remedy: "timeout" });
  }
  const where = mark?.description ? `, in ${mark.description}` : "";
  return problemOf("timeout", `the engine was stopped at ${limit}${where}`, {
    notes: [
      adviceNote("some IR makes MLIR itself hang; if the job is just large, allow more time"),
    ],
    remedy: "timeout",
  });
}

function crashed(crash: Crash): Problem {
  const { cause, mark } = crash;
  if (cause === "stack" && mark && (mark.party === "script" || mark.scriptDepth > DEEP_RECURSION)) {
    const message =
      "the script was stopped because it ran out of stack: look for endless recursion";
    return problemOf("script", message);
  }
  if (cause === "explorer" || cause === "outgrown")
    return problemOf("engine", describeCrash(crash));
  const advice = {
    abort: "a build of MLIR without assertions may crash here, or give a wrong result",
    stack: "either the input nests too deeply, or MLIR recurses without end on it",
    memory: "the engine can use at most 4 GB",
    trap: "native MLIR has undefined behaviour here, and most often crashes",
  }[cause];
  const isAssertion = /Assertion `|UNREACHABLE/.test(crash.detail);
  return problemOf("engine", describeCrash(crash), {
    notes: cause !== "abort" || isAssertion ? [adviceNote(advice)] : [],
    ...(mark?.party === "verifier" && mark.scriptDepth === 0 && { remedy: "no-verify" }),
  });
}

export function problemOfFailure(failure: Failure): Problem {
  if (failure.kind === "crash") return crashed(failure.crash);
  if (failure.kind === "timeout") return timedOut(failure.seconds, failure.position);
  const details = failure.hasStarted ? {} : { isUnloaded: true };
  return problemOf("engine", `the engine failed: ${failure.message}`, details);
}

/**
 * Returns the precautions for another try, given that the call failed in spite of `taken`. It
 * returns nothing if no further one would help.
 */
export function morePrecautions(taken: Precautions, failure: Failure): Precautions | undefined {
  const { position } = failure;
  if (!position || failure.kind === "lost") return undefined;
  if (failure.kind === "crash" && failure.crash.cause === "explorer") return undefined;
  const { party, checkpoint, isExact, isAside, tick, scriptDepth } = position;
  const { probe, ...kept } = taken;
  if (isAside) return kept.skipsAsides ? undefined : { ...kept, skipsAsides: true };

  if (failure.kind === "timeout" && !isExact && !probe) {
    // The hang is taken to be whatever stays silent for half as long as the first run did.
    const { seconds, elapsed } = failure;
    const patience = 1.5 * elapsed + (seconds - elapsed) / 2;
    return { ...kept, probe: { from: tick, seconds: patience, limit: seconds } };
  }
  const told = failure.kind === "timeout" && probe ? { ...failure, seconds: probe.limit } : failure;
  const next = kept.problem
    ? kept
    : { ...kept, problem: problemOfFailure(told), reported: failure.reported };

  const canBeGeneric = kept.listings === undefined && failure.kind === "crash";
  if (party === "printer" && (scriptDepth === 0 || canBeGeneric)) {
    if (kept.listings === "none") return undefined;
    return { ...next, listings: canBeGeneric ? "generic" : "none" };
  }
  if (checkpoint < 0) {
    const canSkip = (party === "parser" || party === "verifier") && kept.skip !== party;
    return canSkip ? { ...next, skip: party, listings: kept.listings ?? "generic" } : undefined;
  }
  // After a crash of the verifier the IR is printed in generic form, because the custom form would
  // run the verifier again.
  const listings = party === "verifier" ? (kept.listings ?? "generic") : kept.listings;
  const stopAt = Math.min(checkpoint, kept.stopAt ?? Infinity);
  const helps = stopAt !== kept.stopAt || listings !== kept.listings;
  return helps ? { ...next, stopAt, ...(listings && { listings }) } : undefined;
}
