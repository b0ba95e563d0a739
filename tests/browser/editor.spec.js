import { expect, NESTED_LOOPS, test, TWO_FUNCTIONS } from "./playground.js";

test("the editor knows definitions, uses, traits, folds and forms", async ({ app, page }) => {
  await app.open({ ir: TWO_FUNCTIONS });
  await app.editor.getByText("%n").last().click();
  await expect(page.locator(".cm-use")).toHaveText(["%n", "%n"]);
  await page.keyboard.press("F12");
  await expect(app.current).toContainText("arith.constant");

  await app.editor.getByText("arith.addi").hover();
  await expect(page.locator(".cm-facts")).toContainText(/Traits:.*Commutative.*Interfaces:/);

  await page.keyboard.press("ControlOrMeta+f");
  await page.keyboard.type("return");
  await expect(page.locator(".cm-searchMatch")).toHaveCount(2);
  await page.keyboard.press("Escape");

  await page.getByTitle("Fold line", { exact: true }).nth(1).click();
  await expect(app.editor).not.toContainText("arith.addi");
  await expect(app.editor).toContainText("@nothing");

  await app.tab("Generic form").click();
  await expect(app.text("Printed form")).toContainText('"arith.addi"(%0, %0)');
});

test("selectors are completed from the IR at hand", async ({ app }) => {
  await app.open({ ir: NESTED_LOOPS });
  await app.field("Filter").fill("scf.if, memref.");
  const suggestions = () =>
    app.field("Filter").evaluate(({ list }) => [...list.options].map(({ value }) => value));
  await expect
    .poll(suggestions)
    .toEqual(["scf.if, memref.load", "scf.if, memref.store", "scf.if, memref.*"]);
});

test("a right click makes rules, in the text and in the picture", async ({ app, page }) => {
  await app.open({ ir: TWO_FUNCTIONS, walk: { order: "pre" } });
  await app.useMenuOf(app.editor.getByText("@double"), "Skip it");
  await app.expectVisits("module, func, func, return");
  await app.useMenuOf(page.locator(".node .label", { hasText: "@nothing" }), "Make it the root");
  await app.expectVisits("func, return");
  await app.useMenuOf(app.editor.getByText("return").last(), "Filter by it");
  await app.expectVisits("return");
});
