import { readPage, type Page } from "./page.js";

const FILES = import.meta.glob<string>("./{course,mistakes}/*.{md,yaml}", {
  query: "?raw",
  import: "default",
  eager: true,
});

/**
 * Reads the pages of a folder in the order of their files' numbers. The number is not part of a
 * page's link, so pages can be moved.
 */
function readFolder(folder: string): Page[] {
  const texts = Object.entries(FILES).filter(
    ([path]) => path.startsWith(`./${folder}/`) && path.endsWith(".md"),
  );
  return texts.map(([path, text]) => {
    const stem = path.slice(0, -".md".length);
    try {
      const scenario = FILES[`${stem}.yaml`];
      if (scenario === undefined) throw new Error(`its Scenario, ${stem}.yaml, is missing`);
      return readPage(stem.replace(/^.*\/\d+-/, ""), text, scenario);
    } catch (cause) {
      throw new Error(`${path}: ${(cause as Error).message}`, { cause });
    }
  });
}

export const LESSONS = readFolder("course");

/** Each page of the gallery has two parts: the mistake, and then its fix. */
export const MISTAKES = readFolder("mistakes");
