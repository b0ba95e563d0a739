import { signal } from "@preact/signals";
import type { FunctionComponent } from "preact";

export function NotDownloaded() {
  return (
    <p class="empty" role="alert">
      This part of the page could not be downloaded. Reload when you are online: your work is kept.
    </p>
  );
}

/**
 * Makes a component whose code is fetched when it is first shown. `Failed` stands in for it if the
 * fetch fails.
 */
export function lazy<Props extends object>(
  load: () => Promise<FunctionComponent<Props>>,
  Failed: FunctionComponent<Props> = NotDownloaded,
) {
  const loaded = signal<FunctionComponent<Props> | undefined>(undefined);
  let loading: Promise<unknown> | undefined;
  return function Lazy(props: Props) {
    loading ??= load().then(
      (component) => (loaded.value = component),
      () => (loaded.value = Failed),
    );
    const Loaded = loaded.value;
    return Loaded ? <Loaded {...props} /> : null;
  };
}
