import { signal } from "@preact/signals";
import type { EngineName } from "../../mlir/index.js";
import { engineFor, type Scenario } from "../../scenario/index.js";
import { createBrowserClient } from "../../worker/browser.js";
import { Cancelled, WorkerFailure, type EngineClient } from "../../worker/index.js";

export const PATIENT_SECONDS = 600;

/** This says how much of each engine has arrived. */
const engineBytes = { engine: signal(0), passes: signal(0) };

export function downloadFor(scenario: Scenario): { received: number; total: number } {
  const name = engineFor(scenario);
  return { received: engineBytes[name].value, total: ENGINE_BYTES[name] };
}

const countBytes = (received: number, name: EngineName) => (engineBytes[name].value = received);
let client = createBrowserClient(countBytes);
let timeLimit: number | undefined;

export function engine(): EngineClient {
  return client;
}

/**
 * Makes a client with a worker of its own, and the same time limit as the page's. The caller
 * cancels it when done.
 */
export function spareEngine(): EngineClient {
  return createBrowserClient(countBytes, timeLimit);
}

export const isPatient = () => timeLimit !== undefined;

export function allowMoreTime(): void {
  timeLimit = PATIENT_SECONDS;
  client.cancel();
  client = spareEngine();
}

/**
 * Awaits an answer that only adds to a result. It gives nothing if the worker is lost, because the
 * run itself then says why.
 */
export async function ifAnswered<Answer>(question: Promise<Answer>): Promise<Answer | undefined> {
  try {
    return await question;
  } catch (error) {
    if (error instanceof Cancelled || error instanceof WorkerFailure) return undefined;
    throw error;
  }
}
