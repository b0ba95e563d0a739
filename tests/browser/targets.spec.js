import { ADD, expect, NESTED_LOOPS, test, TWO_FUNCTIONS } from "./playground.js";

const UNNAMED = `Pattern {
  replace op<arith.addi>(a: Value, b: Value) with op<arith.subi>(a, b);
}
`;

const withPattern = (disabled) => ({
  ir: ADD,
  mode: "rewrite",
  rewrite: { patterns: [{ name: "p.pdll", language: "pdll", source: UNNAMED }], disabled },
});

test("a rule follows its operation, on both sides of a comparison", async ({ app, page }) => {
  await app.open({ ir: TWO_FUNCTIONS, walk: { order: "pre" } });
  await app.useMenuOf(app.editor.getByText("@nothing"), "Skip it");
  await app.button("Compare").click();
  await app.typeAt(2, "  func.func private @above()\n");
  await app.typeAt(8, "  ");
  await expect(app.field("Skip").first()).toHaveValue("line:8:5");
  await expect(app.field("Skip").last()).toHaveValue("line:8:5");
  await expect(app.visits.last()).toContainText(/@nothing.*skip/);
  await page.keyboard.press("Alt+ArrowUp");
  await page.keyboard.press("Alt+ArrowDown");
  await expect(app.field("Skip").first()).toHaveValue("line:8:5");
});

test("a target that is gone is reported, and Undo brings its rule back", async ({ app, page }) => {
  await app.open({ ir: NESTED_LOOPS, walk: { interrupt: "func.return" } });
  await app.useMenuOf(app.editor.getByText("memref.load"), "Interrupt at it");
  await app.editor.getByText("memref.load").click();
  await page.keyboard.press("ControlOrMeta+Shift+K");
  await expect(page.getByRole("status")).toContainText(/line:10:16 is gone.*out of Interrupt/);
  await expect(app.field("Interrupt")).toHaveValue("func.return");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(app.field("Interrupt")).toHaveValue("func.return, line:10:16");
  await expect(page.getByRole("status")).toBeHidden();
});

test("a rule for a place does not carry over to other IR", async ({ app, page }) => {
  for (const replace of [
    () => app.paste(NESTED_LOOPS),
    () => app.openFile("other.mlir", NESTED_LOOPS),
    () =>
      app
        .tab("Generic form")
        .click()
        .then(() => app.button("Use as input").click()),
  ]) {
    await app.open({ ir: TWO_FUNCTIONS, walk: { order: "pre", skip: "line:2:3, scf.if" } });
    await expect(app.field("Skip")).toHaveValue("line:2:3, scf.if");
    await replace();
    await expect(page.getByText("line:2:3 is gone")).toBeVisible();
    await expect(app.field("Skip")).toHaveValue("scf.if");
  }
});

test("an unnamed pattern stays switched off as its file is edited", async ({ app, page }) => {
  await app.open(withPattern([]));
  await app.tab("Patterns").click();
  await app.field("p.pdll:1").uncheck();
  await app.typeAt(1, "Pattern => erase op<math.sin>;\n", app.text("p.pdll"));
  await expect(app.field("p.pdll:2")).not.toBeChecked();
  await expect(app.field("p.pdll:1")).toBeChecked();
  await app.paste(`\n${UNNAMED.replace("subi", "muli")}`, app.text("p.pdll"));
  await expect(page.getByText("pattern p.pdll:2 is gone")).toBeVisible();
  await expect(app.field("p.pdll:2")).toBeChecked();
});

test("the note about a pattern that no longer exists can be cleared", async ({ app }) => {
  await app.open(withPattern(["Renamed", "p.pdll:1"]));
  await expect(app.problems).toContainText("'Renamed' is switched off");
  await app.button("Forget it").click();
  await expect(app.problems).toBeHidden();
  await expect(app.steps).toHaveCount(0);
});
