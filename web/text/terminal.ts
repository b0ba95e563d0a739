// Whole lines that a terminal or a CI log shows beside the IR.
import { blankMatch, type Edit, type Kind } from "./edit.js";
import { anyOf, atLineStart, endOfLine, LINE_END } from "./lines.js";

const commands: Kind = (lines) => `Shell prompts and commands on ${lines} were set aside.`;
const messages: Kind = (lines) => `Messages from a compiler or a log on ${lines} were set aside.`;

const ENVIRONMENT = /(?:\([\w.-]{1,80}\) +)?/.source;
const PROMPT = anyOf(
  /[$❯➜λ]/,
  /\w[\w.-]{0,80}@[\w.-]{1,80}[: ][^\n"$#%]{0,200}[$#%>]/,
  /\[\w[\w.-]{0,80}@[^\n\]]{1,200}\][$#]/,
  /(?:[~/](?!\/)[\w./-]{0,200} ?|[a-z]{0,2}sh-[\d.]{1,8})[$#]/,
);
const WINDOWS_PROMPT = /(?:PS )?[A-Z]:\\[^\n>]{0,200}>|PS \/[^\n>]{0,200}>/.source;
const TOOL = /(?!\/\/)[\w./~-]{0,200}\w-(?:opt|translate|compile)(?:\.exe)? /.source;
const COMMAND = `${ENVIRONMENT}(?:${PROMPT}(?: |${LINE_END})|${WINDOWS_PROMPT}|[%#+>] (?:cat |${TOOL})|${TOOL})`;
const findCommands = atLineStart(COMMAND);
const findLoneWords = atLineStart(`([A-Z_]+)${LINE_END}`);

/** A command goes with its continuation lines, and with the word that ends its here-document. */
export function* shellCommands(text: string): Generator<Edit> {
  let covered = 0;
  let closingWord: string | undefined;

  function* closeHereDocument(limit: number): Generator<Edit> {
    if (!closingWord) return;
    const [match] = findLoneWords(text.slice(covered, limit));
    if (match?.[1] !== closingWord) return;
    const start = covered + match.index;
    yield { start, end: start + match[0].length, kind: commands };
  }

  for (const { index: start } of findCommands(text)) {
    if (start < covered) continue;
    yield* closeHereDocument(start);
    covered = endOfLine(text, start);
    while (covered < text.length && text[covered - 1] === "\\") {
      covered = endOfLine(text, covered + 1);
    }
    closingWord = /<<-? ?['"]?(\w+)/.exec(text.slice(start, covered))?.[1];
    yield { start, end: covered, kind: commands };
  }
  yield* closeHereDocument(text.length);
}

const PLACE = /(?!\/\/)[^\s"]{1,300}:\d+(?::\d+)?|loc\([^\n]{1,300}\)/.source;
const HEADING = `(?:${PLACE}): (?:error|warning|note|remark): `;
const EXCERPT = String.raw`\n[^\n]*\n[ \t]*\^~* *${LINE_END}`;
const findMessages = atLineStart(
  `(?:${[
    // An operation of several lines that a note shows is IR, and may be all the IR there is.
    String.raw`${HEADING}see current operation:(?=[^\n]*\{${LINE_END}| *${LINE_END})`,
    String.raw`${HEADING}[^\n]*(?:${EXCERPT})?`,
    String.raw`(?:##\[[a-z]+\]|::(?:group|endgroup|error|warning)::)[^\n]*`,
  ].join("|")})`,
);

export function* toolMessages(text: string): Generator<Edit> {
  for (const match of findMessages(text)) yield blankMatch(match, messages);
}
