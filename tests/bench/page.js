// The rows of the benchmark that are about the page itself.

import { readFileSync } from "node:fs";
import { brotliCompressSync, constants } from "node:zlib";
import { serveFolders } from "./in-chromium.js";
import { INPUTS } from "./inputs.js";
import { atLeast, atMost, printTable, summarize } from "./table.js";

const FRAMES = 180;
const LOAD_MS = 300_000;

/** Returns the compressed size of all that the page fetches until `work` is done. */
async function megabytesDuring(page, work) {
  const files = new Set();
  const note = (request) =>
    files.add(new URL(request.url()).pathname.replace(/\/$/, "/index.html"));
  page.context().on("request", note);
  await work();
  page.context().off("request", note);
  const params = { [constants.BROTLI_PARAM_LGWIN]: 24 };
  const sizes = [...files].map(
    (file) => brotliCompressSync(readFileSync(`dist/site${file}`), { params }).length,
  );
  return sizes.reduce((sum, size) => sum + size) / 1e6;
}

async function reportDownloads(page) {
  const firstRowOf = (name) => page.getByRole("list", { name }).getByRole("listitem").first();
  const url = await serveFolders("dist/site");
  const forWalks = await megabytesDuring(page, async () => {
    await page.goto(url);
    await firstRowOf("Visits").waitFor();
  });
  const forPasses = await megabytesDuring(page, async () => {
    await page.getByLabel("Passes", { exact: true }).check();
    await page.getByRole("textbox", { name: "Pipeline" }).fill("--cse ");
    await page.getByRole("listitem").filter({ hasText: "unchanged" }).first().waitFor();
  });
  await page.getByLabel("Walk", { exact: true }).check();
  const row = (label, megabytes, goal) => [
    `${label}, at most ${goal}`,
    megabytes <= goal ? megabytes.toFixed(2) : `**${megabytes.toFixed(2)} ✗**`,
  ];
  printTable(
    "Download",
    ["", "MB with Brotli"],
    [row("Before the first walk", forWalks, 1.6), row("For the first pass", forPasses, 5.5)],
  );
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
  await reportDownloads(page);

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
}
