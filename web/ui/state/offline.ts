import { saveNow } from "./navigation.js";
import { notify } from "./notices.js";

/** A new release waits until the reader asks for it, or has closed every tab of the old one. */
function offerUpdate(worker: ServiceWorker): void {
  const update = async () => {
    await saveNow();
    if (worker.state === "activated") {
      location.reload();
      return;
    }
    navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
    worker.postMessage({ type: "SKIP_WAITING" });
  };
  notify({
    topic: "update",
    severity: "note",
    message: "A new release is ready. Your work is kept when you update.",
    action: { label: "Update", run: () => void update() },
  });
}

/** Stores the whole site for use offline, where the browser allows it. */
export async function goOffline(): Promise<void> {
  let registration: ServiceWorkerRegistration;
  try {
    registration = await navigator.serviceWorker.register("./sw.js");
    if (registration.waiting) offerUpdate(registration.waiting);
  } catch {
    return;
  }
  const watch = ({ installing, active } = registration) =>
    installing?.addEventListener("statechange", () => {
      if (active && installing.state === "installed") offerUpdate(installing);
    });
  watch();
  registration.addEventListener("updatefound", () => watch());
}
