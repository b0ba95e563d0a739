import { encodeLink } from "../../scenario/index.js";
import { scenario, view } from "./work.js";

export const isEmbedded = new URLSearchParams(location.search).has("embed");

/** Returns the page's address, without a file, a link or the compact mode. */
export function pageAddress(): string {
  return location.origin + location.pathname;
}

export function currentLink(): Promise<string> {
  return encodeLink(pageAddress(), scenario.value, view.value);
}
