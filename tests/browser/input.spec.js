import { execFileSync } from "node:child_process";
import { expect, readCase, test, TWO_FUNCTIONS } from "./playground.js";

const CLEAN = "constant, addi, return, func, return, func, module";
const pasted = (name) => readCase(`paste/${name}.txt`);

test("pastes work as they come", async ({ app }) => {
  for (const [name, note] of [
    ["windows"],
    ["from-web-page"],
    ["fenced", "prose"],
    ["ci-log", "Timestamps"],
  ]) {
    await app.open({ ir: `// ${name}` });
    await app.expectVisits("module");
    await app.paste(pasted(name));
    await app.expectVisits(CLEAN);
    const line =
      pasted(name)
        .split("\n")
        .findIndex((text) => text.includes("arith.addi")) + 1;
    await expect(app.visits.nth(1)).toContainText(`line ${line}`);
    if (note) await expect(app.problems).toContainText(new RegExp(`${note}.*set aside`));
  }
  await app.paste(pasted("circt-generic"));
  await app.expectVisits("hw.constant, hw.output, hw.module, builtin.module");
  await app.paste(pasted("shortened"));
  await expect(app.problems).toContainText(/error line 4:.*shortened/);
  await app.paste(pasted("circt-custom"));
  await expect(app.problems).toContainText(/hw dialect.*--mlir-print-op-generic/);
});

test("dumps are offered by name, and the choice ends with them", async ({ app }) => {
  await app.open();
  await app.paste(pasted("two-dumps"));
  await expect(app.rows("Dumps")).toHaveCount(2);
  await app.field("Walk").check();
  await app.button(/^After Canonicalizer/).click();
  await app.expectVisits("constant, return, func, return, func, module");
  await app.field("Piece").selectOption("1. Before Canonicalizer (canonicalize)");
  await app.expectVisits(CLEAN);
  await app.field("Piece").selectOption("2");
  await app.paste("func.func private @f()");
  await app.expectVisits("func, module");
});

test("IR that does not verify is walked, and rewritten on request", async ({ app }) => {
  await app.open();
  await app.paste(pasted("located-error"));
  await expect(app.problems).toContainText(/line 2:3 .*model\.py:120:8/);
  await app.expectVisits("return, func, module");
  await app.field("Rewrite").check();
  await app.button("Go on without verifying").click();
  await expect(app.text("Result")).toContainText("return");
});

test("files open by choice or by drop, as text or bytecode", async ({ app, page }) => {
  await app.open({ ir: "" });
  await app.openFile(
    "two.mlirbc",
    execFileSync("mlir-opt", ["--emit-bytecode"], { input: TWO_FUNCTIONS }),
  );
  await app.expectVisits(CLEAN);
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["func.func private @f()"], "dropped.mlir"));
    return transfer;
  });
  await app.editor.dispatchEvent("drop", { dataTransfer });
  await app.expectVisits("func, module");
  await app.openFile("broken.json", "{");
  await expect(page.getByRole("alert")).toContainText("broken.json was not opened");
  await expect(app.editor).toHaveText("func.func private @f()");
});

test("the file that was served is opened", async ({ app, page }) => {
  await page.route("**/served-file", (route) => route.fulfill({ body: pasted("circt-generic") }));
  await page.goto("./?file=counter.mlir");
  await app.expectVisits("hw.constant, hw.output, hw.module, builtin.module");
  await expect(page.getByText("counter.mlir")).toBeVisible();
});

test("a crash keeps the text, and is not repeated by a reload", async ({ app, page }) => {
  await app.open();
  await app.paste(pasted("kills-mlir"));
  await expect(app.problems).toContainText("MLIR crashed in the parser");
  await page.reload();
  await expect(page.getByRole("status")).toContainText("was not started again");
  await expect(app.editor).toContainText("acc.getdeviceptr");
  await app.paste(TWO_FUNCTIONS);
  await app.expectVisits(CLEAN);
});

test("markup in names and logs stays text, in the page and in its SVG", async ({ app, page }) => {
  const markup = "<img src=x><b>bold</b>";
  const source = `export default (root) => root.walk((op) => console.log(op.name));`;
  await app.open({ ir: `"x.${markup}"() : () -> ()`, name: markup, walk: { script: { source } } });
  await app.visits.first().click();
  await expect(app.why).toContainText(`» x.${markup}`);
  await expect(page.locator("main img, main b")).toHaveCount(0);
  const picture = await page.evaluate(
    (text) => {
      const svg = new DOMParser().parseFromString(text, "image/svg+xml");
      return {
        strays: svg.querySelectorAll("img, b, parsererror").length,
        labels: [...svg.querySelectorAll(".label")].map(({ textContent }) => textContent),
      };
    },
    await app.download("Save as SVG"),
  );
  expect(picture).toEqual({
    strays: 0,
    labels: ["builtin.module", "region 0", "block 0", `x.${markup}`],
  });
  const policy = await page.locator("meta[http-equiv]").getAttribute("content");
  expect(policy).toMatch(
    /^default-src 'self'; script-src 'self' 'wasm-unsafe-eval' 'sha256-[^']+';/,
  );
});

test("a slip in a dialect's name gets the nearest one, and no list", async ({ app }) => {
  await app.open({ ir: TWO_FUNCTIONS.replace("arith.addi", "airth.addi") });
  await expect(app.problems).toContainText("Did you mean 'arith.addi'?");
  await expect(app.problems).not.toContainText(/not built in|amdgpu/);
});

test("a file's name goes when other text is pasted, and stays through an edit", async ({
  app,
  page,
}) => {
  await app.open();
  await app.choose("Examples", "Loops");
  await app.typeAt(1, "// edited\n");
  await expect(page.locator(".file-name")).toHaveText("matmul-loops.mlir");
  await app.paste(TWO_FUNCTIONS);
  await expect(page.locator(".file-name")).toHaveText("input.mlir");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(page.locator(".file-name")).toHaveText("matmul-loops.mlir");
});

test("a file's kind is known whatever the case of its name", async ({ app, page }) => {
  const scenario = (order) => JSON.stringify({ ir: TWO_FUNCTIONS, walk: { order } });
  await app.open({ ir: "" });
  await app.openFile("SAVED.JSON", scenario("pre"));
  await app.expectVisits("module, func, constant, addi, return, func, return");
  await app.openFile("attachment.txt", scenario("post"));
  await app.expectVisits(CLEAN);
  await page.getByRole("link", { name: "Lessons" }).click();
  await app.openFile("STEPS.PDLL", readCase("rewrite/two-steps.pdll"));
  await expect(app.text("STEPS.PDLL")).toContainText("AddToSub");
  await expect(app.editor).toContainText("@double");
});

test("going on without verifying works while Check is on", async ({ app }) => {
  await app.open({ ir: pasted("located-error"), mode: "rewrite", rewrite: { check: true } });
  await app.button("Go on without verifying").click();
  await expect(app.text("Result")).toContainText("return");
  await expect(app.problems).toContainText("warning line 2:3");
  await expect(app.problems.locator(".error")).toHaveCount(0);
  await expect(app.field("Check")).toBeChecked();
});

test("without the network, the examples still open and a dialog says why it cannot", async ({
  app,
  page,
}) => {
  await app.open();
  await page.route("**/*.js", (route) => route.abort());
  await app.choose("Examples", "Loops");
  await expect(app.editor).toContainText("scf.for");
  await app.button("Share").click();
  await expect(page.getByRole("dialog")).toContainText("could not be downloaded");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("alert")).toBeHidden();
});

test("no message names a flag of the command line", async ({ app }) => {
  for (const [scenario, message] of [
    [{ ir: pasted("two-dumps") }, "pieces"],
    [{ ir: pasted("located-error") }, "Go on without verifying"],
  ]) {
    await app.open(scenario);
    await expect(app.problems).toContainText(message);
    await expect(app.problems).not.toContainText(/--\w/);
  }
});

test("an engine that cannot be instantiated is reported", async ({ app, page }) => {
  // This module compiles, but imports a function that nobody provides.
  const body = Buffer.from("0061736d01000000010401600000020701017801790000", "hex");
  await page.route("**/core*.wasm", (route) => route.fulfill({ body }));
  await app.open();
  await expect(app.button("Run again")).toBeVisible();
});

test("after a failed download of the engine, a reload runs at once", async ({ app, page }) => {
  await page.route("**/core*.wasm", (route) => route.abort());
  await app.open();
  await expect(app.button("Run again")).toBeVisible();
  await page.unrouteAll({ behavior: "ignoreErrors" });
  await page.reload();
  await expect(app.visits.first()).toBeVisible();
});

test("a download that is cut off by leaving is not taken for a crash", async ({ app, page }) => {
  await page.route("**/core*.wasm", async (route) => {
    await expect
      .poll(() => page.evaluate(() => sessionStorage.getItem("mlir-walk-explorer:unsafe")))
      .toBe("yes");
    // Firefox does these two things in this order, while the page is still running.
    await page.evaluate(() => dispatchEvent(new Event("beforeunload")));
    await route.abort();
  });
  await app.open();
  await expect(app.button("Run again")).toBeVisible();
  await page.unrouteAll({ behavior: "ignoreErrors" });
  await page.reload();
  await expect(app.visits.first()).toBeVisible();
});
