import { modeOf, type Shareable } from "../../scenario/index.js";
import { plural } from "./words.js";

function sizeOf(text: string): string {
  let lines = text === "" || text.endsWith("\n") ? 0 : 1;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lines++;
  return plural(lines, "line");
}

/** Lists, for its author, all that a link, a Scenario file or an embed holds. */
export function listContents({ scenario, view }: Shareable): string[] {
  const { ir, name, mode, piece, dialects } = scenario;
  const { noun, rowNoun, compareField, sourceFiles } = modeOf(mode);
  const compared = view[compareField];
  const files = [scenario[mode], ...(compared ? [compared] : [])].flatMap(sourceFiles);
  const contents = [
    `The whole text of ${name}: ${sizeOf(ir)}${piece === undefined ? "" : ", with all its pieces"}`,
    ...dialects.map(({ name, source }) => `Dialect ${name}${source ? `: ${sizeOf(source)}` : ""}`),
    mode !== "log" && `The settings of the ${noun}${compared ? ", and of its comparison" : ""}`,
    ...files.map(({ title, name, source }) => `${title} ${name}: ${sizeOf(source)}`),
    view.step !== undefined && `The selected ${rowNoun}`,
    view.node !== undefined && "The selected operation",
    view.steps &&
      `The choice of ${rowNoun}s${view.steps.query && `, with the search “${view.steps.query}”`}`,
  ];
  return [...new Set(contents.filter((line) => typeof line === "string"))];
}
