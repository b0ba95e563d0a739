// What logs, mail and listings put at the start of each line.
import { blankMatch, type Cleaner, type Edit, type Kind } from "./edit.js";
import { anyOf, atLineStart, endOfLine, first, LINE_END } from "./lines.js";
import { startsLikeIr, STATEMENT } from "./syntax.js";

const timestamps: Kind = (lines) => `Timestamps at the start of ${lines} were set aside.`;
const logPrefixes: Kind = (lines) => `Log prefixes at the start of ${lines} were set aside.`;
const quoting: Kind = (lines) => `Quoting marks at the start of ${lines} were set aside.`;
const lineNumbers: Kind = (lines) => `Line numbers at the start of ${lines} were set aside.`;

const GAP = String.raw`(?=[ \t]|${LINE_END})`;
const TIME = String.raw`\d\d:\d\d:\d\d(?:[.,:]\d{1,9})?(?:Z| ?[+-]\d\d:?\d\d| UTC| GMT| [AP]M)?`;
const DATE = anyOf(
  /\d{4}[-/]\d\d[-/]\d\d[T _]/,
  /\d\d?[./]\d\d?[./]\d{4},? /,
  /(?:[A-Z][a-z]{2},? )?(?:[A-Z][a-z]{2} [ \d]?\d|\d\d [A-Z][a-z]{2})(?: \d{4})? /,
);
const LEVEL = "(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR|FATAL|CRITICAL)";
const SOURCE_PLACE = String.raw`[\w./-]{1,200}:\d+\]`;
const TAG = String.raw`\[[A-Za-z][\w ./:=-]{0,80}\]:?`;
/** What loggers write between the time and the message. */
const FIELD = `(?:${[
  String.raw`(?:- [\w.]{1,80} )?(?:[-|] )?${LEVEL}(?::| {1,4}[-|])?`,
  `[IWEF] ${SOURCE_PLACE}`,
  String.raw`[\w.-]{1,80} [\w.-]{1,80}\[\d+\]:`,
  String.raw`std(?:out|err) F|\d\d[OE]\+?|\|`,
  TAG,
].join("|")})`;

function stamp(clock: string): string {
  return String.raw`(?:\[${clock}\]|${clock}${GAP}|${clock}:${GAP})(?: {1,4}${FIELD}${GAP}){0,4}`;
}

// GitHub's command puts the job and the step before the time, and glog has a form of its own.
const JOB_AND_STEP = String.raw`\w[^\t\n"]{0,200}\t[^\t\n"]{1,200}\t *(?=\d{4}-)`;
const GLOG = String.raw`[IWEF]\d{4,8} ${TIME} +\d+ ${SOURCE_PLACE}`;
const findDated = atLineStart(`(?:(?:${JOB_AND_STEP})?${stamp(DATE + TIME)}|${GLOG})`);

/** No IR starts with a date, so these go even if the first line was copied without its own. */
export function* datedPrefixes(text: string): Generator<Edit> {
  for (const match of findDated(text)) yield blankMatch(match, timestamps);
}

/** Another prefix may stand between a prefix and the IR. */
const BEFORE_IR = String.raw`(?=(?:[^\n]{0,100}?[ \t>])??(?:${STATEMENT}|\`\`\`))`;

/** A line of IR might start like these, so they go only where they stand before plain IR. */
function doubtfulPrefix(source: string, kind: Kind): Cleaner {
  const prefix = atLineStart(source);
  const evidence = atLineStart(source + BEFORE_IR);
  return function* (text) {
    if (startsLikeIr(text) || !first(evidence(text))) return;
    for (const match of prefix(text)) yield blankMatch(match, kind);
  };
}

export const timePrefixes = doubtfulPrefix(
  stamp(String.raw`(?:${TIME}| *\d+\.\d{3,}s?)`),
  timestamps,
);

export const namePrefixes = doubtfulPrefix(
  // Python's logging; then BuildKit, Compose, Ray, pytest and lit.
  String.raw`(?:${LEVEL}:[\w.]{1,80}:|(?:${TAG}|${LEVEL}:|${anyOf(
    /#\d+ \d+\.\d+/,
    /[a-z][\w.-]{0,80} {1,40}\|/,
    /\(\w{1,80} pid=\d+\)/,
    /E(?= {3}| *\n)/,
    /# \|/,
  )})${GAP})`,
  logPrefixes,
);

const findQuotedIr = atLineStart(`(?:> {0,3}){0,19}>${BEFORE_IR}`);

export function* quotingMarks(text: string): Generator<Edit> {
  if (startsLikeIr(text)) return;
  const [quoted] = findQuotedIr(text);
  if (!quoted) return;
  // A mark beyond the depth of the quotation closes a bracket of the IR.
  const depth = quoted[0].split(">").length - 1;
  const marks = atLineStart(`>(?: {0,3}>){0,${depth - 1}}`);
  for (const match of marks(text)) yield blankMatch(match, quoting);
}

const NUMBER = String.raw`(\d{1,9})(?:[ \t]{0,4}[|│]|[:→]|[.-]?${GAP})`;
const findNumbered = atLineStart(NUMBER);
const findNumberedIr = atLineStart(NUMBER + BEFORE_IR);

function* numberedRuns(text: string): Generator<RegExpExecArray[]> {
  let run: RegExpExecArray[] = [];
  for (const match of findNumbered(text)) {
    const last = run.at(-1);
    // CTest puts the same number, the test's, on every line.
    const continues =
      last &&
      endOfLine(text, last.index) + 1 === match.index &&
      [0, 1].includes(Number(match[1]) - Number(last[1]));
    if (last && !continues) {
      yield run;
      run = [];
    }
    run.push(match);
  }
  yield run;
}

/** Numbers are a gutter when they count along neighbouring lines, one of which is plainly IR. */
export function* gutters(text: string): Generator<Edit> {
  if (startsLikeIr(text)) return;
  for (const run of numberedRuns(text)) {
    const [top, bottom] = [run[0], run.at(-1)];
    if (!top || !bottom || top === bottom) continue;
    if (!first(findNumberedIr(text.slice(top.index, endOfLine(text, bottom.index))))) continue;
    for (const match of run) yield blankMatch(match, lineNumbers);
  }
}
