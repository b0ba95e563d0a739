// Markdown's fences say where the IR is, so that even prose which looks like IR can be set aside.
import type { Edit, Kind } from "./edit.js";
import { atLineStart, blank, first, LINE_END, startOfLine } from "./lines.js";
import { firstStatement, matchesInCode, OPERATION, SPLIT_MARKER, startsLikeIr } from "./syntax.js";

const fenceKind: Kind = (lines) =>
  `Markdown fences and the prose around them, ${lines}, were set aside.`;

interface Block {
  start: number;
  end: number;
}

// Chats let backticks share a line with the code; tildes also underline things, so they may not.
const FENCE = /`{3,}|~{3,}/g;
const LANGUAGE = new RegExp(
  String.raw`[ \t]*[\w+#.-]*[ \t]*${LINE_END}|mlir\b[^\n\`]*|\{\.?\w[^\n\`]*`,
  "y",
);
const findOperations = atLineStart(OPERATION);

function findFences(text: string): RegExpExecArray[] {
  if (!text.includes("```") && !text.includes("~~~")) return [];
  const isFence = ({ 0: mark, index }: RegExpExecArray) => {
    if (mark.startsWith("`")) return true;
    while (text[index - 1] === " " || text[index - 1] === "\t") index--;
    return index === 0 || text[index - 1] === "\n";
  };
  return [...matchesInCode(text, FENCE)].filter(isFence);
}

function findBlocks(text: string): Block[] {
  const fences = findFences(text);
  const blocks: Block[] = [];
  // A selection that began inside a block has a closing fence too many.
  let open = fences.length % 2 === 1 && startsLikeIr(text) ? { mark: "", start: 0 } : undefined;
  for (const { 0: mark, index } of fences) {
    if (!open) {
      LANGUAGE.lastIndex = index + mark.length;
      open = { mark, start: LANGUAGE.test(text) ? LANGUAGE.lastIndex : index + mark.length };
    } else if (index >= open.start && mark.startsWith(open.mark)) {
      blocks.push({ start: open.start, end: index });
      open = undefined;
    }
  }
  return open ? [...blocks, { start: open.start, end: text.length }] : blocks;
}

/** Blanks what lies between two blocks, and cuts the text there as a test file is cut. */
function divider(gap: string, endsItsLine: boolean): string {
  const blanked = blank(gap);
  // The marker is a comment, so it cannot share a line with the IR after it.
  const end = endsItsLine ? gap.length : gap.lastIndexOf("\n");
  if (end < 0) return blanked;
  return blanked.slice(0, startOfLine(gap, end)) + SPLIT_MARKER + blanked.slice(end);
}

/** Keeps the blocks that hold IR. A block of aliases alone stays with the operations beside it. */
export function* fences(text: string): Generator<Edit> {
  const blocks = findBlocks(text);
  if (blocks.length === 0) return;
  const contentOf = (block: Block) => text.slice(block.start, block.end);
  const withIr = blocks.filter((block) => firstStatement(contentOf(block)) >= 0);
  const kept = withIr.length > 0 ? withIr : blocks;
  const hasOperations = kept.map((block) => first(findOperations(contentOf(block))) !== undefined);
  const lastWithOperations = hasOperations.lastIndexOf(true);
  let start = 0;
  for (const [index, block] of kept.entries()) {
    const divides = hasOperations[index - 1] && index <= lastWithOperations;
    const replacement = divides
      ? divider(text.slice(start, block.start), text[block.start] === "\n")
      : undefined;
    yield { start, end: block.start, replacement, kind: fenceKind };
    start = block.end;
  }
  yield { start, end: text.length, kind: fenceKind };
}
