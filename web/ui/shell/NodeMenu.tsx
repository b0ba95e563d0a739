import { describeNode } from "../model/index.js";
import { activeRun, activeSide, mode, nodeMenu } from "../state/index.js";
import { Menu } from "../widgets/index.js";

export function NodeMenu() {
  const outline = activeRun.value?.trace.outline;
  if (!nodeMenu.value || !outline) return null;
  const { node, at } = nodeMenu.value;
  const [first, ...others] = mode.value.menuFor(outline, node, activeSide.value);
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
