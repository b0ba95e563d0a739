import { effect } from "@preact/signals";
import { openServedFile } from "./files.js";
import { arrive, isEmbedded, startNavigation } from "./navigation.js";
import { goOffline } from "./offline.js";
import { latest, startRunning } from "./runs.js";
import { restoreTheme } from "./theme.js";

export function startPage(): void {
  restoreTheme();
  startRunning();
  startNavigation();
  const served = new URLSearchParams(location.search).get("file");
  void (served === null || location.hash ? arrive() : openServedFile(served));

  // The rest of the site is fetched only once it no longer competes with the engine.
  const stopWaiting = effect(() => {
    if (latest.value.length === 0 || isEmbedded) return;
    stopWaiting();
    void goOffline();
  });
}
