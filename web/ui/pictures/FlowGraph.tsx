import { useEffect, useId, useMemo, useRef } from "preact/hooks";
import type { Outline } from "../../scenario/index.js";
import {
  childrenOf,
  describeNode,
  formatNumber,
  groupsOf,
  hasNode,
  kindOf,
  parentOf,
  pathTo,
  remembered,
  shortName,
  walkMarks,
} from "../model/index.js";
import { useAnswer } from "../widgets/index.js";
import { layOut } from "./flow-layout.js";
import { Arrowhead, pointerHandlers, type PictureProps } from "./TreeDrawing.js";

/** Layout runs on the page's thread, so a large graph is shown a part at a time. */
const MAX_BLOCKS = 30;
const MAX_EDGES = 90;
const MAX_OPERATIONS = 5;
const LINE_HEIGHT = 20;
const BOX_WIDTH = 190;
const LONGEST_NAME = 19;

const regionsWithBranches = remembered(
  (outline: Outline) => new Set(outline.edgeSources.map((block) => parentOf(outline, block))),
);

/** The block of the innermost control-flow graph around `selected`, or else the first there is. */
function blockInFocus(outline: Outline, selected: number | undefined): number {
  const path = hasNode(outline, selected) ? pathTo(outline, selected) : [];
  const inner = path.findLast(
    (node) =>
      kindOf(outline, node) === "block" &&
      regionsWithBranches(outline).has(parentOf(outline, node)),
  );
  return inner ?? outline.edgeSources[0] ?? 0;
}

function graphOf(outline: Outline, siblings: number[], part: number) {
  const blocks = siblings.slice(part * MAX_BLOCKS, (part + 1) * MAX_BLOCKS);
  const edges = blocks.flatMap((source) =>
    Array.from(groupsOf(outline.edgeSources)(source), (row): [number, number] => [
      source,
      outline.edgeTargets[row] ?? -1,
    ]),
  );
  const drawn = edges.filter(([, target]) => blocks.includes(target)).slice(0, MAX_EDGES);
  const contents = new Map(blocks.map((block) => [block, childrenOf(outline, block)]));
  const boxes = blocks.map((id) => {
    const lines = 1 + Math.min(MAX_OPERATIONS + 1, contents.get(id)?.length ?? 0);
    return { id, width: BOX_WIDTH, height: lines * LINE_HEIGHT + 8 };
  });
  return {
    boxes,
    drawn,
    contents,
    isPartial: blocks.length < siblings.length || drawn.length < edges.length,
  };
}

export function FlowGraph(props: PictureProps) {
  const { outline, walk, selected } = props;
  const arrow = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const focus = blockInFocus(outline, selected);
  const region = parentOf(outline, focus);
  const part = Math.floor((outline.indices[focus] ?? 0) / MAX_BLOCKS);
  const siblings = useMemo(() => childrenOf(outline, region), [outline, region]);
  const graph = useMemo(() => graphOf(outline, siblings, part), [siblings, part]);
  const { answer, isCurrent } = useAnswer(() => layOut(graph.boxes, graph.drawn), [graph]);
  const layout = isCurrent ? answer : undefined;
  const marks = walkMarks(outline, walk);

  useEffect(() => {
    const box = layout?.boxes.find(({ id }) => id === focus);
    const element = scroller.current;
    if (box) element?.scrollTo(box.x - element.clientWidth / 2, box.y - element.clientHeight / 2);
  }, [layout, focus]);

  const line = (node: number, row: number, suffix = "") => {
    const mark = marks(node);
    const name = shortName(outline, node);
    return (
      <g
        key={node}
        class={`node ${kindOf(outline, node)} ${mark?.tone ?? ""}`}
        transform={`translate(0 ${4 + row * LINE_HEIGHT})`}
        {...pointerHandlers(props, node)}
      >
        <title>{[name, mark?.title].filter(Boolean).join(": ")}</title>
        <rect
          class={node === selected ? "selection" : "target"}
          x="1"
          width={BOX_WIDTH - 2}
          height={LINE_HEIGHT}
        />
        <text class="mark" x="20" y="14">
          {mark?.label}
        </text>
        <text class="label" x="40" y="14">
          {name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name}
          {suffix}
        </text>
      </g>
    );
  };

  return (
    <>
      <p class="pane-note aside">
        {describeNode(outline, region)}
        {graph.isPartial &&
          `: the part around the selection, of ${formatNumber(siblings.length)} blocks`}
      </p>
      <div
        class="picture scrolls"
        role="group"
        aria-label="Control flow"
        tabIndex={0}
        ref={scroller}
      >
        {layout && (
          <svg
            class="drawing flow"
            role="img"
            aria-label="The control-flow graph"
            width={layout.width}
            height={layout.height}
          >
            <Arrowhead id={arrow} />
            {layout.edges.map((path) => (
              <path class="route" d={path} marker-end={`url(#${arrow})`} />
            ))}
            {layout.boxes.map(({ id, x, y, width, height }) => {
              const operations = graph.contents.get(id) ?? [];
              const listed =
                operations.length > MAX_OPERATIONS + 1
                  ? operations.slice(0, MAX_OPERATIONS)
                  : operations;
              const isUnreachable = outline.unreachableBlocks.includes(id);
              return (
                <g transform={`translate(${x - width / 2} ${y - height / 2})`}>
                  <rect
                    class={`box ${isUnreachable ? "unreachable" : ""} ${id === focus && selected !== undefined ? "focus" : ""}`}
                    width={width}
                    height={height}
                    rx="6"
                  />
                  {line(
                    id,
                    0,
                    isUnreachable ? " · unreachable" : ` · line ${outline.lines[id] ?? 0}`,
                  )}
                  {listed.map((operation, index) => line(operation, index + 1))}
                  {listed.length < operations.length && (
                    <text class="label" x="40" y={height - 10}>
                      … {formatNumber(operations.length - listed.length)} more
                    </text>
                  )}
                </g>
              );
            })}
          </svg>
        )}
      </div>
    </>
  );
}
