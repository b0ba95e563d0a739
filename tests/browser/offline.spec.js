import { once } from "node:events";
import { appendFileSync, cpSync } from "node:fs";
import { createServer } from "node:http";
import sirv from "sirv";
import { ADD, expect, Playground, test } from "./playground.js";

test.use({ serviceWorkers: "allow" });

const untilStored = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

test("after one visit, the page works offline", async ({ app, page, context }) => {
  await app.open();
  await untilStored(page);
  await context.setOffline(true);
  await page.reload();
  await app.field("Rewrite").check();
  await expect(app.text("Result")).toContainText("arith.constant 42");
});

test("a new release waits to be asked for, and keeps the work", async ({ app, page, context }) => {
  const site = test.info().outputPath("site");
  cpSync("dist/site", site, { recursive: true });
  const host = createServer(sirv(site, { dev: true }));
  await once(host.listen(0, "127.0.0.1").unref(), "listening");
  await page.goto(`http://127.0.0.1:${host.address().port}/`);
  await untilStored(page);
  const other = new Playground(await context.newPage());
  await other.page.goto(page.url());
  await other.settled();

  appendFileSync(`${site}/sw.js`, "\n// The next release.");
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await expect(app.button("Update")).toBeVisible();
  await app.paste(ADD);
  await Promise.all([page.waitForEvent("load"), app.button("Update").click()]);
  await app.expectVisits("addi, return, func, module");
  await expect(app.button("Update")).toBeHidden();

  // The other tab has not been reloaded behind its reader's back, and can still be updated.
  await Promise.all([other.page.waitForEvent("load"), other.button("Update").click()]);
  await other.settled();
  host.close();
});
