import { computed } from "@preact/signals";
import { encodeLink, toShareable } from "../../scenario/index.js";
import { scenario, view } from "./work.js";

export const isEmbedded = new URLSearchParams(location.search).has("embed");

/** Returns the page's address, without a file, a link or the compact mode. */
export function pageAddress(): string {
  return location.origin + location.pathname;
}

/** This is all of the work that may leave the page. */
export const shareable = computed(() => toShareable(scenario.value, view.value));

export function currentLink(): Promise<string> {
  return encodeLink(pageAddress(), shareable.value.scenario, shareable.value.view);
}
