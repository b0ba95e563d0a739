import { signal } from "@preact/signals";
import type { FunctionComponent } from "preact";

/** A component whose code is fetched when it is first shown. */
export function lazy<Props extends object>(load: () => Promise<FunctionComponent<Props>>) {
  const loaded = signal<FunctionComponent<Props> | undefined>(undefined);
  const failed = () => (
    <p class="empty" role="alert">
      This part of the page could not be downloaded. Reload when you are online: your work is kept.
    </p>
  );
  let loading: Promise<unknown> | undefined;
  return function Lazy(props: Props) {
    loading ??= load().then(
      (component) => (loaded.value = component),
      () => (loaded.value = failed),
    );
    const Loaded = loaded.value;
    return Loaded ? <Loaded {...props} /> : null;
  };
}
