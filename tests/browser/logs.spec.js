import { expect, readCase, test } from "./playground.js";

test("a pasted log opens at the pass that failed, with its error", async ({ app }) => {
  await app.open();
  await app.paste(readCase("logs/failed-pass.txt"));
  await expect(app.rows("Dumps")).toHaveText([/cse/, /buffer-deallocation.*failed/]);
  await expect(app.why).toContainText("Only structured control-flow loops");
  await expect(app.problems.locator(".error")).toHaveCount(0);
  await app.button("Run its pass here").click();
  await expect(app.problems).toContainText("Only structured control-flow loops");
  await app.page.goBack();
  await expect(app.rows("Dumps")).toHaveCount(2);
});

test("a log that does not parse is searched, thinned out and shared", async ({ app, newTab }) => {
  await app.open({ ir: readCase("logs/downstream.txt"), mode: "log" });
  await app.field("Hide unchanged").check();
  await expect(app.rows("Dumps").filter({ hasText: "unchanged" })).toHaveCount(0);
  await app.field("Find a text in the dumps").fill("%0, %0");
  await app.button("Dump 3").click();
  await expect(app.text("Dump diff")).toContainText("arith.addi %0, %0");
  await app.button("Keep only this").click();
  await expect(app.editor).not.toContainText("canonicalize");
  const other = await newTab();
  await other.page.goto(await app.shareLink());
  await expect(other.rows("Dumps")).toHaveText([/loop-invariant/, /cse/]);
});

test("loose lines are wrapped in a function by one click", async ({ app }) => {
  await app.open({ ir: readCase("logs/loose-lines.txt") });
  await app.button("Wrap it in a function").click();
  await app.expectVisits("extui, cmpi, return, func, module");
});
