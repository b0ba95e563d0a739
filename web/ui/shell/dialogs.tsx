import { signal } from "@preact/signals";
import { lazy } from "../widgets/index.js";

const DIALOGS = {
  share: lazy(async () => (await import("../share/index.js")).ShareDialog),
  link: lazy(async () => (await import("../share/index.js")).OpenLinkDialog),
  export: lazy(async () => (await import("../share/index.js")).ExportDialog),
  shrink: lazy(async () => (await import("../share/index.js")).ShrinkDialog),
  help: lazy(async () => (await import("./HelpDialog.js")).HelpDialog),
};

export const openDialog = signal<keyof typeof DIALOGS | undefined>(undefined);

export function Dialogs() {
  const Open = openDialog.value && DIALOGS[openDialog.value];
  return Open ? <Open onClose={() => (openDialog.value = undefined)} /> : null;
}
