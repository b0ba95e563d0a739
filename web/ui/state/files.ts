import { MAX_TEXT_BYTES } from "../../constants.js";
import {
  decodeText,
  isBytecode,
  isError,
  readScenarioFile,
  type PatternFile,
} from "../../scenario/index.js";
import { messageOf, uniqueName } from "../model/index.js";
import { engine } from "./engine.js";
import { arrive, openWork, route } from "./navigation.js";
import { notify } from "./notices.js";
import { edit, editBothRewrites, scenario } from "./work.js";

/** A Scenario file holds the text with its escapes, and patterns besides. */
const MAX_SCENARIO_BYTES = 3 * MAX_TEXT_BYTES;

/** The first of the user's own patterns switches the checks on. */
export function addPatternFile(file: Omit<PatternFile, "enabled">): void {
  const { patterns, check } = scenario.value.rewrite;
  const name = uniqueName(
    file.name,
    patterns.map((other) => other.name),
  );
  editBothRewrites({
    patterns: [...patterns, { ...file, name, enabled: true }],
    check: check || patterns.length === 0,
  });
}

async function textOf(bytes: Uint8Array): Promise<string> {
  if (!isBytecode(bytes)) return decodeText(bytes);
  const { text, problems } = await engine().bytecodeToText(bytes);
  const error = problems.find(isError);
  if (error) throw new Error(error.message);
  return text;
}

async function open(file: Blob, name: string): Promise<void> {
  const isScenario = name.endsWith(".json");
  const limit = isScenario ? MAX_SCENARIO_BYTES : MAX_TEXT_BYTES;
  if (file.size > limit) throw new Error(`it is larger than the limit of ${limit / 2 ** 20} MB.`);
  const text = await textOf(new Uint8Array(await file.arrayBuffer()));
  if (isScenario) {
    openWork(readScenarioFile(text));
  } else if (name.endsWith(".pdll") && route.value.page === "playground") {
    addPatternFile({ name, language: "pdll", source: text });
    edit({ mode: "rewrite" });
  } else {
    openWork({ scenario: { ...scenario.value, ir: text, name, piece: undefined }, view: {} });
  }
}

function refuse(name: string, error: unknown): void {
  const message = `${name} was not opened: ${messageOf(error)}`;
  notify({ topic: "opening", severity: "error", message });
}

/** IR as text or bytecode, a Scenario file, or PDLL patterns. */
export function openFile(file: File): Promise<void> {
  return open(file, file.name).catch((error: unknown) => refuse(file.name, error));
}

/** The file that `mlir-walk serve` was given. */
export async function openServedFile(name: string): Promise<void> {
  try {
    const response = await fetch("served-file");
    if (!response.ok) throw new Error(`the server does not have it (HTTP ${response.status}).`);
    await open(await response.blob(), name);
  } catch (error) {
    await arrive();
    refuse(name, error);
  }
}

export function download(name: string, text: string, type = "text/plain"): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
