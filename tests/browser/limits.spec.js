import { CRASHES, HANG } from "../support/faults.js";
import { expect, test, TWO_FUNCTIONS } from "./playground.js";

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

  // The text leaves out some places of a quick drag, but never the last one.
  await app.field("Step").evaluate(async (slider) => {
    for (const step of [100_001, 200_002, 300_003, 400_004]) {
      slider.value = step;
      slider.dispatchEvent(new Event("input", { bubbles: true }));
      await new Promise(requestAnimationFrame);
    }
  });
  await expect(app.marks.getByText("400004")).toBeInViewport();
  await expect(page.locator(".node:has(.now) .mark")).toHaveText("400004");

  // The list stands still while the next steps are in sight.
  const { y } = await app.current.boundingBox();
  await app.field("Step").press("ArrowRight");
  await expect(app.current).toContainText("line 400005");
  expect((await app.current.boundingBox()).y).toBeGreaterThan(y + 20);

  // The last visit is of the implicit module, which takes the text to its start.
  await app.field("Step").press("End");
  await expect(app.marks.getByText("1", { exact: true })).toBeInViewport();
});

test("a thousand levels work, and more are refused", async ({ app, page }) => {
  const nest = (levels) => '"a.b"() ({\n'.repeat(levels) + "}) : () -> ()\n".repeat(levels);
  await app.open({ ir: nest(1000) });
  await app.visits.first().click();
  await expect(app.why).toContainText("a.b at line 1000");
  await expect(page.locator(".node .now")).toBeInViewport();
  await app.open({ ir: nest(5000) });
  await expect(app.problems).toContainText("limit of 1024 levels");
});

for (const [fault, { ir, mode = "walk" }, message] of [
  ...CRASHES,
  ["a hang", HANG, /time limit/],
]) {
  test(`${fault} is reported, keeps the text, and the next run works`, async ({ app }) => {
    await app.open({ ir: TWO_FUNCTIONS, mode });
    await app.openFile("fault.mlir", ir);
    await expect(app.problems).toContainText(message, { timeout: 60_000 });
    await expect(app.editor).toContainText(ir.trim().slice(0, 7));
    await app.paste(TWO_FUNCTIONS);
    await app.field("Walk").check();
    await expect(app.visits).toHaveCount(7);
  });
}

test("a long run can be cancelled, and the next one works", async ({ app, page }) => {
  await app.open({ ir: TWO_FUNCTIONS, mode: HANG.mode });
  await app.paste(HANG.ir);
  await app.button("Cancel").click();
  await expect(page.getByRole("status")).toContainText("cancelled");
  await app.paste(TWO_FUNCTIONS);
  await app.field("Walk").check();
  await expect(app.visits).toHaveCount(7);
});
