import { modeOf, type Shareable } from "../../scenario/index.js";
import { lineCounter } from "../../text/index.js";
import { plural } from "./words.js";

const sizeOf = (text: string) =>
  plural(text === "" ? 0 : lineCounter(text)(text.length - 1), "line");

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
