import {
  goToListed,
  goToStop,
  maximizedPane,
  route,
  stepBy,
  togglePlaying,
} from "../state/index.js";
import { openDialog } from "./dialogs.js";

interface Shortcut {
  /** The keys are named as `KeyboardEvent.key` names them. */
  keys: string[];
  shown: string[];
  meaning: string;
  run: () => void;
}

export const SHORTCUTS: Shortcut[] = [
  {
    keys: ["ArrowRight", "j", "F8"],
    shown: ["→", "J", "F8"],
    meaning: "Step forward",
    run: () => stepBy(1),
  },
  {
    keys: ["ArrowLeft", "k", "F7"],
    shown: ["←", "K", "F7"],
    meaning: "Step back",
    run: () => stepBy(-1),
  },
  { keys: ["Home"], shown: ["Home"], meaning: "Go to the start", run: () => goToListed(0) },
  {
    keys: ["End"],
    shown: ["End"],
    meaning: "Go to the end",
    run: () => goToListed(Infinity),
  },
  { keys: [" "], shown: ["Space"], meaning: "Play or pause", run: togglePlaying },
  { keys: ["n"], shown: ["N"], meaning: "Next skip, interrupt or change", run: () => goToStop(1) },
  {
    keys: ["p"],
    shown: ["P"],
    meaning: "Previous skip, interrupt or change",
    run: () => goToStop(-1),
  },
  {
    keys: ["Escape"],
    shown: ["Esc"],
    meaning: "Restore a maximized pane",
    run: () => (maximizedPane.value = undefined),
  },
  { keys: ["s"], shown: ["S"], meaning: "Share", run: () => (openDialog.value = "share") },
  { keys: ["?"], shown: ["?"], meaning: "This list", run: () => (openDialog.value = "help") },
];

/** A button that was clicked has the focus only by the way, and so has no claim to Space. */
let isFocusFromPointer = false;

/** A control keeps the keys that it has a use for. */
function belongsToTarget({ key, target }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest("dialog")) return true;
  if (key === "Escape") return maximizedPane.value === undefined;
  if (/^F\d/.test(key)) return false;
  if (
    target.closest(".cm-editor, select, input[type=text], input[type=search], input[type=number]")
  )
    return true;
  if (key === " ")
    return target.matches(
      isFocusFromPointer ? "input:not([type=range])" : "button, summary, input:not([type=range])",
    );
  if (target.matches("input[type=radio]")) return key.startsWith("Arrow");
  return key.length > 1 && target.matches("input[type=range]");
}

function handleShortcut(event: KeyboardEvent): void {
  const { key, ctrlKey, metaKey, altKey, defaultPrevented } = event;
  if (ctrlKey || metaKey || altKey || defaultPrevented || route.value.page !== "playground") return;
  const shortcut = SHORTCUTS.find(({ keys }) => keys.includes(key));
  if (!shortcut || belongsToTarget(event)) return;
  event.preventDefault();
  shortcut.run();
}

export function listenForShortcuts(): void {
  addEventListener("keydown", handleShortcut);
  // Some browsers press the focused button when Space is let go, whatever became of its keydown.
  addEventListener("keyup", (event) => {
    if (event.key === " " && route.value.page === "playground" && !belongsToTarget(event))
      event.preventDefault();
  });
  addEventListener("pointerdown", () => (isFocusFromPointer = true));
  addEventListener("focusin", ({ target }) => {
    isFocusFromPointer = target instanceof Element && !target.matches(":focus-visible");
  });
}
