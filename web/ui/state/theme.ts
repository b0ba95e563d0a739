import { keep, recall } from "./storage.js";

const root = document.documentElement;

export function restoreTheme(): void {
  const theme = recall("localStorage", "theme");
  if (theme) root.dataset.theme = theme;
}

/** Switching back to the system's theme follows the system again. */
export function switchTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  if (theme === system) delete root.dataset.theme;
  else root.dataset.theme = theme;
  keep("localStorage", "theme", root.dataset.theme);
}
