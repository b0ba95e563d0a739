// tests/cases/stored holds what the page of each release wrote to IndexedDB and to its history.

import { expect, readCase, test } from "./playground.js";

const { drafts, entries } = JSON.parse(readCase("stored/0.1.0.json"));

/** Leaves the tab as the earlier release did, and loads this one over it. */
async function updateFrom(page, entry) {
  await page.route("**/", (route) => route.fulfill({ contentType: "text/html", body: "" }), {
    times: 1,
  });
  await page.goto("./");
  await page.evaluate(
    ([records, state]) =>
      new Promise((resolve) => {
        history.replaceState(state, "");
        const opening = indexedDB.open("mlir-walk-explorer");
        opening.onupgradeneeded = () => {
          const table = opening.result.createObjectStore("drafts");
          for (const [key, value] of Object.entries(records)) table.put(value, key);
        };
        opening.onsuccess = () => resolve(opening.result.close());
      }),
    [drafts, entry],
  );
  await page.reload();
}

test("a tab keeps its work through an update, and the hidden drafts open too", async ({
  app,
  page,
}) => {
  await updateFrom(page, entries.edited);
  await expect(app.current).toContainText("@tuesday");
  await expect(app.rows("Compared walk")).toHaveCount(1);
  await app.typeAt(1, "// edited\n");
  await app.expectSaved([/@tuesday/, /@monday/]);
  await app.choose("Open", "@monday");
  await expect(app.editor).toHaveText("func.func private @monday()");
});

test("a file that was only in the tab's history is saved", async ({ app, page }) => {
  await updateFrom(page, entries.opened);
  await app.expectSaved([/opened\.mlir/, /@tuesday/, /@monday/]);
});

test("a long text, which the history left to its draft, opens", async ({ app, page }) => {
  const { scenario } = entries.edited;
  await updateFrom(page, { ...entries.edited, scenario: { ...scenario, ir: "" }, isLarge: true });
  await expect(app.current).toContainText("@tuesday");
});

test("settings that an entry lacks get their defaults", async ({ app, page }) => {
  const { ir, walk } = entries.edited.scenario;
  const entry = { scenario: { ir, walk: { filter: walk.filter } }, view: { compareWalk: {} } };
  await updateFrom(page, entry);
  await app.expectVisits("func");
  await expect(app.rows("Compared walk")).toHaveCount(2);
  await app.field("Rewrite").check();
  await expect(app.text("Result")).toContainText("@tuesday");
});

test("an entry with settings that this release does not know keeps its text", async ({
  app,
  page,
}) => {
  const scenario = { ...entries.opened.scenario, novelty: true };
  await updateFrom(page, { ...entries.opened, scenario });
  await expect(app.editor).toHaveText("func.func private @opened()");
});
