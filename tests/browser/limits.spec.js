import { expect, test } from "./playground.js";

test("a million operations can be scrolled and stepped to the last", async ({ app, page }) => {
  test.slow();
  await app.open();
  await app.openFile("million.mlir", '"a.b"() : () -> ()\n'.repeat(1_000_000));
  await expect(page.getByText("1,000,001 callbacks")).toBeVisible({ timeout: 180_000 });
  await page.getByRole("list", { name: "Visits" }).evaluate((list) => list.scrollTo(0, 1e9));
  await expect(app.visits.last()).toContainText("1000001 builtin.module");
  await expect(app.visits.last()).toBeInViewport();
  await app.field("Step").fill("765432");
  await expect(app.current).toContainText("line 765432");
  await expect(app.current).toBeInViewport();
  await expect(app.marks.getByText("765432")).toBeInViewport();
  await expect(page.locator(".node .now")).toBeInViewport();
  expect(await page.locator("*").count()).toBeLessThan(3000);
});

test("a thousand levels work, and more are refused", async ({ app, page }) => {
  const nest = (levels) => '"a.b"() ({\n'.repeat(levels) + "}) : () -> ()\n".repeat(levels);
  await app.open({ ir: nest(1000) });
  await app.visits.first().click();
  await expect(app.why).toContainText("a.b at line 1000");
  await expect(page.locator(".node .now")).toBeInViewport();
  await app.open({ ir: nest(5000) });
  await expect(app.problems).toContainText(/1,?000/);
});
