import { randomBytes } from "node:crypto";
import {
  ADD,
  expect,
  linkTo,
  NESTED_LOOPS,
  Playground,
  readCase,
  test,
  TWO_FUNCTIONS,
} from "./playground.js";

const MINE = "func.func private @mine()";

test("a link and a file both show what their author saw", async ({ app, page }) => {
  await app.open();
  await app.set({ order: "pre", Skip: "func.func" });
  await app.button("Compare").click();
  await expect(app.comparison).toBeVisible();
  await app.visits.nth(2).click();
  await app.button("Share").click();
  const link = await app.text("Link").inputValue();
  const file = await app.download("Save Scenario file");
  await page.keyboard.press("Escape");

  for (const reopen of [() => page.goto(link), () => app.openFile("saved.json", file)]) {
    await app.open({ ir: ADD });
    await expect(app.editor).toContainText("@add");
    await reopen();
    await app.expectVisits("module, func, func");
    await expect(app.current).toContainText("@nothing");
    await expect(app.rows("Compared walk")).toHaveCount(7);
  }
});

test("a link to another copy of the page can be pasted in", async ({ app, page }) => {
  const scenario = { ir: TWO_FUNCTIONS, walk: { order: "pre", skip: "func.func" } };
  const link = await linkTo(scenario, undefined, "https://example.org/explorer/");
  await app.open();
  await app.paste(MINE);
  await app.choose("Open", "A link");
  await expect(app.text("Link")).toBeFocused();
  await app.text("Link").fill(link.slice(0, -20));
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("truncated");
  await app.text("Link").fill(`<${link}>.`);
  await app.button("Open link").click();
  await app.expectVisits("module, func, func");
  await page.goBack();
  await expect(app.editor).toHaveText(MINE);
});

test("a long link is warned of", async ({ app, page }) => {
  await app.open({ ir: `// ${randomBytes(4000).toString("hex")}` });
  await app.button("Share").click();
  await expect(page.getByRole("dialog")).toContainText("may be too long");
});

test("a damaged link says so, and shows nothing in its place", async ({ app, page }) => {
  await page.goto((await linkTo({ ir: TWO_FUNCTIONS })).slice(0, -30));
  await expect(page.getByRole("alert")).toContainText("truncated");
  await expect(app.editor).toBeHidden();
  await app.button("Go to the playground").click();
  await expect(app.visits).toHaveCount(7);
});

test("work survives a reload, a link, Back and Forward", async ({ app, page }) => {
  await app.open();
  await app.paste(MINE);
  await app.expectVisits("func, module");
  await page.reload();
  await expect(app.editor).toHaveText(MINE);

  await app.open({ ir: ADD });
  await expect(app.editor).toContainText("@add");
  await app.field("Filter").fill("arith.*");
  await app.expectVisits("addi");
  await expect(page).not.toHaveURL(/#/);
  await page.goBack();
  await app.expectVisits("addi, return, func, module");
  await page.goBack();
  await expect(app.editor).toHaveText(MINE);
  await page.goForward();
  await expect(app.editor).toContainText("@add");
  await app.choose("Open", "@mine");
  await expect(app.editor).toHaveText(MINE);
});

test("a new tab goes on from the last work, and never overwrites it", async ({
  app,
  page,
  context,
}) => {
  await app.open();
  await app.paste(MINE);
  await app.expectVisits("func, module");
  const other = new Playground(await context.newPage());
  await other.open();
  await expect(other.editor).toHaveText(MINE);
  await other.paste(ADD);
  await other.expectVisits("addi, return, func, module");
  await Promise.all([page.reload(), other.page.reload()]);
  await expect(app.editor).toHaveText(MINE);
  await expect(other.editor).toContainText("@add");
});

for (const [state, sabotage] of Object.entries({
  disabled: () => {
    for (const name of ["localStorage", "sessionStorage", "indexedDB"])
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      });
  },
  full: () => {
    Storage.prototype.setItem = IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  },
})) {
  test(`${state} storage does not break the page`, async ({ app, page }) => {
    await page.addInitScript(sabotage);
    await app.open();
    await app.paste(MINE);
    await app.button("Switch theme").click();
    await expect(page.getByRole("status")).toContainText("storage is full or switched off");
    await page.reload();
    await app.expectVisits("func, module");
  });
}

test("the compact mode shows a link, and leads to the playground", async ({ app, page }) => {
  await page.goto(await linkTo({ ir: ADD }, { step: 1 }, "./?embed"));
  await expect(app.current).toContainText("func.return");
  await expect(app.button("Share")).toBeHidden();
  const way = page.getByRole("link", { name: "Open in the playground" });
  await expect(way).toHaveAttribute("href", /\/#./);
});

test("exports are shown and saved, or refused with the reason", async ({ app, page }) => {
  await app.open({ ir: TWO_FUNCTIONS, walk: { iterator: "reverse" } });
  await app.button("Export").click();
  expect(await app.download(/^Save .*\.cpp/)).toContain("ReverseIterator");
  await app.field("Python").check();
  await expect(page.getByRole("dialog")).toContainText(/cannot be exported as Python: .*reverse/);
});

test("shrinking keeps the cycle, and Back returns to the original", async ({ app, page }) => {
  const patterns = [
    { name: "p.pdll", language: "pdll", source: readCase("rewrite/ping-pong.pdll") },
  ];
  await app.open({ ir: NESTED_LOOPS + ADD, mode: "rewrite", rewrite: { patterns } });
  await app.button("Shrink").click();
  await app.button("Use this").click();
  await expect(app.editor).not.toContainText("scf.for");
  await expect(app.problems).toContainText("cycle");
  await page.goBack();
  await expect(app.editor).toContainText("scf.for");
});
