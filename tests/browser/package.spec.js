import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { NESTINGS } from "../support/large.js";
import { expect, test } from "./playground.js";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
let host;
let base;

// As plain as a host can be: under a sub-path, with no headers, and unaware of WebAssembly.
test.beforeAll(async () => {
  host = createServer(async ({ url }, response) => {
    const file = url.replace("/some/path/", "dist/");
    const body = await readFile(file).catch(() => undefined);
    response
      .writeHead(body ? 200 : 404, { "Content-Type": TYPES[path.extname(file)] ?? "text/plain" })
      .end(body);
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  base = `http://127.0.0.1:${host.address().port}/some/path/`;
});
test.afterAll(() => void host.close());

test("the site runs from a sub-path of a plain static host", async ({ app, page }) => {
  await page.goto(`${base}site/index.html`);
  await app.expectVisits("constant, addi, return, func, return, func, module");
});

test("the library runs in a browser, and reads a dialect that the core lacks", async ({ page }) => {
  await page.goto(`${base}NOTICES.txt`);
  const names = await page.evaluate(async () => {
    const { Module } = await import("./index.js");
    const seen = [];
    Module.parse("%0 = tensor.empty() : tensor<2xf32>").operation.walk(
      (op) => void seen.push(op.name),
    );
    return seen;
  });
  expect(names).toEqual(["tensor.empty", "builtin.module"]);
});

for (const [kind, nest] of Object.entries(NESTINGS)) {
  test(`a thousand levels of ${kind} are rewritten in the page`, async ({ app }) => {
    await app.open({ ir: nest(1000), mode: "rewrite", rewrite: { canonicalize: true } });
    await expect(app.result.first()).toBeVisible();
  });
}
