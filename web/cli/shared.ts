import path from "node:path";
import { MAX_TEXT_BYTES } from "../constants.js";
import {
  decodeLink,
  encodeLink,
  holdsLink,
  linkLengthWarning,
  mlirVersionNotice,
  readScenarioFile,
  type Scenario,
} from "../scenario/index.js";
import { readText } from "./input.js";
import { warn } from "./report.js";
import { DEFAULT_PORT } from "./serve.js";

/** Where `mlir-walk serve` listens unless the port is taken. */
export const DEFAULT_BASE = `http://127.0.0.1:${DEFAULT_PORT}/`;

/** The Scenario of a link, of a Scenario file, or of a file that holds a link. */
export async function readScenario(linkOrFile: string): Promise<Scenario> {
  const isLink = (text: string) => holdsLink(text) || /^https?:\/\//.test(text);
  const text = isLink(linkOrFile) ? linkOrFile : await readText(linkOrFile, 3 * MAX_TEXT_BYTES);
  const shared =
    isLink(text) && !text.trimStart().startsWith("{")
      ? await decodeLink(text)
      : readScenarioFile(text);
  const notice = mlirVersionNotice(shared);
  if (notice) warn(`warning: ${notice}`);
  return shared.scenario;
}

/** A link goes to other people, so it carries the names of files and not where they were. */
export async function linkTo(base: string, scenario: Scenario): Promise<string> {
  const { walk, rewrite } = scenario;
  const bare = <T extends { name: string }>(file: T) => ({
    ...file,
    name: path.basename(file.name),
  });
  const link = await encodeLink(base, {
    ...bare(scenario),
    walk: { ...walk, ...(walk.script && { script: bare(walk.script) }) },
    rewrite: { ...rewrite, patterns: rewrite.patterns.map(bare) },
  });
  const warning = linkLengthWarning(link);
  if (warning) warn(`warning: ${warning}`);
  return link;
}
