import { ADD, expect, readCase, test } from "./playground.js";

const UNKNOWN = `func.func @f(%x: i32) {
  %0 = "my.double"(%x) : (i32) -> i32
  "my.keep"(%x) : (i32) -> ()
  return
}`;

test("an unknown operation that is declared Pure disappears, in a link too", async ({
  app,
  newTab,
}) => {
  await app.open({ ir: UNKNOWN, mode: "rewrite" });
  await app.useMenuOf(app.editor.getByText('"my.double"'), /Declare it Pure/);
  await expect(app.steps).toHaveText([/dead code.*my.double/i]);
  await app.useMenuOf(app.editor.getByText('"my.double"'), /Declare it Commutative/);
  await expect(app.text("my.td")).toContainText('"double", [Pure, Commutative]');
  const other = await newTab();
  await other.page.goto(await app.shareLink());
  await expect(other.steps).toHaveText([/dead code.*my.double/i]);
  await app.button("Remove my.td").click();
  await expect(app.steps).toHaveCount(0);
});

test("an opened .td file is added to the work, and its errors lead to their line", async ({
  app,
}) => {
  await app.open({ ir: readCase("dialects/demo.mlir"), mode: "rewrite" });
  await app.openFile("demo.td", readCase("dialects/demo.td").replace("Commutative", "Comutative"));
  await expect(app.problems).toContainText(/demo.td:18:\d+ Variable not defined: 'Comutative'/);
  await app.openFile("demo.td", readCase("dialects/demo.td"));
  await expect(app.problems).toContainText("'demo' is declared with 12 operation");
});

test("pasted Toy offers to switch it on", async ({ app }) => {
  await app.open({ ir: "toy.func @main() {\n  toy.return\n}" });
  await app.button("Switch toy on").click();
  await app.expectVisits("return, func, module");
});

test("the example lowers Toy by a script", async ({ app }) => {
  await app.open();
  await app.choose("Examples", "Toy");
  await expect(app.text("Result")).toContainText("memref.alloc");
  await app.steps.filter({ hasText: "lowerConstant" }).click();
  await expect(app.text("Step diff")).toContainText("affine.store");
});

test("a failed conversion gives its reasons, and a right click mends it", async ({ app }) => {
  const patterns = [
    { name: "two.pdll", language: "pdll", source: readCase("rewrite/two-steps.pdll") },
  ];
  await app.open({ ir: ADD, mode: "rewrite", rewrite: { patterns, driver: "conversion" } });
  await app.useMenuOf(app.editor.getByText("arith.addi"), "Make every arith.addi illegal");
  await app.button(/^Go to step/).click();
  await expect(app.page.getByRole("list", { name: "Reasons" })).toContainText("made 'arith.muli'");
  await app.field("Legal").fill("arith.muli");
  await app.tab("Result").click();
  await expect(app.text("Result")).toContainText("arith.muli");
});

test("the script editor completes the library's names", async ({ app, page }) => {
  await app.open({ ir: ADD, walk: { script: { source: "" } } });
  await app.text("Script").pressSequentially("mlir.RankedT");
  await page.getByRole("option", { name: "RankedTensorType" }).first().click();
  await page.keyboard.type(".get; op.nextS");
  await page.getByRole("option", { name: "nextSibling" }).click();
  await expect(app.text("Script")).toHaveText("mlir.RankedTensorType.get; op.nextSibling");
});

test("a dialect that is written into a link's Scenario is saved as the user's work", async ({
  app,
}) => {
  await app.open({ ir: UNKNOWN, name: "theirs.mlir" });
  await app.choose("Dialects", "Declare one in ODS");
  await app.button("Return to my work").waitFor({ state: "hidden" });
  await app.page.goto("./");
  await expect(app.text("my.td")).toContainText("My_AddOp");
});
