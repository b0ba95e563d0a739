// The rows of the benchmark that are about the page itself.

import { readFileSync } from "node:fs";
import { brotliCompressSync, constants } from "node:zlib";
import { serveFolders } from "./in-chromium.js";
import { INPUTS } from "./inputs.js";
import { atLeast, atMost, printTable, summarize } from "./table.js";

const FRAMES = 180;
const LOAD_MS = 300_000;

async function megabytesBeforeFirstWalk(page, url) {
  const files = new Set();
  const note = (request) =>
    files.add(new URL(request.url()).pathname.replace(/\/$/, "/index.html"));
  page.context().on("request", note);
  await page.goto(url);
  await page.getByRole("list", { name: "Visits" }).getByRole("listitem").first().waitFor();
  page.context().off("request", note);
  const params = { [constants.BROTLI_PARAM_LGWIN]: 24 };
  const sizes = [...files].map(
    (file) => brotliCompressSync(readFileSync(`dist/site${file}`), { params }).length,
  );
  return sizes.reduce((sum, size) => sum + size) / 1e6;
}

/** Runs in the page. Does one thing in every frame, as a user who holds a key or drags would. */
async function animate([action, frames]) {
  const slider = document.querySelector("input[aria-label=Step]");
  const actions = {
    "Scrolling the visits": () => document.querySelector("[aria-label=Visits]").scrollBy(0, 60),
    "Scrolling the text": () => document.querySelector(".cm-scroller").scrollBy(0, 60),
    Stepping: () =>
      document.body.dispatchEvent(
        new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }),
      ),
    Scrubbing(frame) {
      slider.value = Math.floor((slider.max * frame) / frames);
      slider.dispatchEvent(new Event("input", { bubbles: true }));
    },
  };
  const rows = () => document.querySelector("main").textContent;
  const before = rows();
  const times = [];
  for (let frame = 0; frame <= frames; frame++) {
    await new Promise(requestAnimationFrame);
    times.push(performance.now());
    actions[action](frame);
  }
  if (rows() === before) throw new Error(`${action} changed nothing on the page`);
  const longest = Math.max(...times.slice(1).map((time, frame) => time - times[frame]));
  return { rate: (1000 * frames) / (times[frames] - times[0]), longest };
}

export async function reportPage(browser, save, rounds) {
  const context = await browser.newContext({
    viewport: { width: 1400, height: 860 },
    serviceWorkers: "block",
  });
  const page = await context.newPage();
  const megabytes = await megabytesBeforeFirstWalk(page, await serveFolders("dist/site"));

  await page
    .locator("input[type=file]")
    .setInputFiles(save("million.mlir", INPUTS["hw module"].generate(1_000_000)));
  await page.getByText("1,000,003 callbacks").waitFor({ timeout: LOAD_MS });
  const rows = [];
  for (const action of ["Scrolling the visits", "Scrolling the text", "Stepping", "Scrubbing"]) {
    const samples = [];
    for (let round = 0; round < rounds; round++) {
      // Away from where scrubbing ends, so that each round has somewhere to go.
      await page.getByLabel("Step", { exact: true }).fill("1000");
      samples.push(await page.evaluate(animate, [action, FRAMES]));
    }
    // The display's own rate is a shade under 60.
    rows.push([
      action,
      summarize(
        samples.map(({ rate }) => rate),
        atLeast(59),
      ),
      summarize(
        samples.map(({ longest }) => longest),
        atMost(100),
      ),
    ]);
  }
  printTable(
    "The page, with a million operations",
    ["", "Frames a second, 60", "Longest frame in ms, at most 100"],
    rows,
  );
  console.log(
    `\nDownload before the first walk, at most 2.5 MB with Brotli: ${megabytes.toFixed(2)} MB${megabytes > 2.5 ? " ✗" : ""}`,
  );
}
