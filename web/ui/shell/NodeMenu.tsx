import { nodeName, type Outline } from "../../scenario/index.js";
import { describeNode, kindOf, selectorFor } from "../model/index.js";
import { activeRun, activeSide, editRewrite, editWalk, nodeMenu, sides } from "../state/index.js";
import { Menu, type MenuItem } from "../widgets/index.js";

function itemsFor(outline: Outline, node: number): MenuItem[] {
  const side = activeSide.value;
  const scenario = sides.value[side];
  if (!scenario) return [];
  const isOperation = kindOf(outline, node) === "op";
  const name = isOperation ? nodeName(outline, node) : undefined;
  // What has no text, such as an implicit module, can only be named by its kind.
  const exactly = selectorFor(outline, node) ?? name;
  const offer = (label: string, selector: string | undefined, use: (selector: string) => void) =>
    selector === undefined ? [] : [{ label, detail: selector, run: () => use(selector) }];
  const addTo = (rule: "filter" | "skip" | "interrupt" | "erase") => (selector: string) =>
    editWalk(side, { [rule]: [scenario.walk[rule].trim(), selector].filter(Boolean).join(", ") });

  if (scenario.mode === "rewrite")
    return offer("Make it the root", isOperation ? exactly : undefined, (root) =>
      editRewrite(side, { root }),
    );
  const asRoot = offer("Make it the root", selectorFor(outline, node), (root) =>
    editWalk(side, { root }),
  );
  if (scenario.walk.script) return asRoot;
  return [
    ...offer("Skip it", exactly, addTo("skip")),
    ...offer("Interrupt at it", exactly, addTo("interrupt")),
    ...offer("Filter by it", name ?? exactly, addTo("filter")),
    ...offer("Erase it", exactly, addTo("erase")),
    ...asRoot,
  ];
}

export function NodeMenu() {
  const outline = activeRun.value?.trace.outline;
  if (!nodeMenu.value || !outline) return null;
  const { node, at } = nodeMenu.value;
  const [first, ...others] = itemsFor(outline, node);
  if (!first) return null;
  const heading = describeNode(outline, node);
  return (
    <Menu
      label={heading}
      items={[{ ...first, heading }, ...others]}
      at={at}
      onClose={() => (nodeMenu.value = undefined)}
    />
  );
}
