// The probe breaks the policy on purpose, so these tests do without the fixture that forbids that.

import { expect, test } from "@playwright/test";
import { ADD, linkTo, Playground } from "./playground.js";
import { NOTHING_OPEN, SCRIPTED, servePage, serveWithProbe } from "./wall-probe.js";

const problemsOf = (page) => page.getByRole("list", { name: "Problems" });
const PATTERNS = {
  ir: ADD,
  mode: "rewrite",
  rewrite: { patterns: [{ name: "p.js", language: "js", source: "export default () => {};" }] },
};

test("the probe finds its way out of an ordinary worker", async ({ page }) => {
  const host = await serveWithProbe("browser-thread");
  await page.goto(await linkTo({ ir: ADD }, {}, host.address));
  await expect(problemsOf(page)).toContainText(/caches,eval.*fetch.*indexedDB.*origin/);
  expect(host.reached).toContain("/reached/fetch");
  host.close();
});

test.describe("behind the wall", () => {
  test.use({ serviceWorkers: "allow" });
  let host;
  test.beforeEach(async () => void (host = await serveWithProbe("walled-thread")));
  test.afterEach(() => {
    host.close();
    expect(host.reached).toEqual([]);
  });

  for (const [what, scenario] of Object.entries({ script: SCRIPTED, pattern: PATTERNS }))
    test(`a ${what} has no way out`, async ({ page }) => {
      await page.goto(await linkTo(scenario, {}, host.address));
      await expect(problemsOf(page)).toContainText(NOTHING_OPEN);
    });

  test("there is none offline", async ({ page }) => {
    await page.goto(host.address);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    host.isDown = true;
    await page.goto(await linkTo(SCRIPTED, {}, host.address));
    await page.reload();
    await expect(problemsOf(page)).toContainText(NOTHING_OPEN);
  });

  test("there is none in an embed", async ({ page }) => {
    const link = await linkTo(SCRIPTED, {}, `${host.address}?embed`);
    await page.goto(await servePage(`<iframe src="${link}" width="900" height="600"></iframe>`));
    await expect(problemsOf(page.frameLocator("iframe"))).toContainText(NOTHING_OPEN);
  });
});

test.describe("a real script", () => {
  test.use({ serviceWorkers: "allow" });

  test("runs offline", async ({ page, context }) => {
    const app = new Playground(page);
    await app.open();
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await context.setOffline(true);
    await app.open(SCRIPTED);
    await page.reload();
    await expect(app.visits.nth(1)).toContainText("saw arith.addi");
  });

  test("gets the full engine when it needs it, and is gone once other work is opened", async ({
    page,
  }) => {
    const app = new Playground(page);
    const source =
      'export default (root, mlir) => console.log(mlir.Module.parse("%0 = tensor.empty() : tensor<2xf32>"));';
    await app.open({ ir: ADD, walk: { script: { source } } });
    await expect(page.getByRole("region", { name: "Console" })).toContainText("tensor.empty()");
    await expect(page.locator("iframe")).toHaveCount(1);
    await app.choose("Examples", "Two functions");
    await expect(page.locator("iframe")).toHaveCount(0);
  });
});
