import { signal } from "@preact/signals";
import type { FunctionComponent } from "preact";
import { useEffect } from "preact/hooks";
import { route } from "../state/index.js";
import { Dialog, lazy, NotDownloaded } from "../widgets/index.js";

interface Props {
  onClose: () => void;
}

function Unavailable({ onClose }: Props) {
  return (
    <Dialog title="Not available" onClose={onClose}>
      <NotDownloaded />
    </Dialog>
  );
}

const dialog = (load: () => Promise<FunctionComponent<Props>>) => lazy(load, Unavailable);

const DIALOGS = {
  share: dialog(async () => (await import("../share/index.js")).ShareDialog),
  link: dialog(async () => (await import("../share/index.js")).OpenLinkDialog),
  export: dialog(async () => (await import("../share/index.js")).ExportDialog),
  shrink: dialog(async () => (await import("../share/index.js")).ShrinkDialog),
  saved: dialog(async () => (await import("./SavedWorkDialog.js")).SavedWorkDialog),
  help: dialog(async () => (await import("./HelpDialog.js")).HelpDialog),
};

export const openDialog = signal<keyof typeof DIALOGS | undefined>(undefined);

const close = () => void (openDialog.value = undefined);

export function Dialogs() {
  // A dialog is about the work that it was opened over, and so does not outlive that.
  useEffect(() => route.subscribe(close), []);
  const Open = openDialog.value && DIALOGS[openDialog.value];
  return Open ? <Open onClose={close} /> : null;
}
