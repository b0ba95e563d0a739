import { once } from "node:events";
import { createServer } from "node:http";
import sirv from "sirv";

/** Serves folders on loopback, and gives the address. Isolation buys a finer clock. */
export async function serveFolders(...folders) {
  const handlers = folders.map((folder) => sirv(folder, { dev: true }));
  const server = createServer((request, response) => {
    response
      .setHeader("Cross-Origin-Opener-Policy", "same-origin")
      .setHeader("Cross-Origin-Embedder-Policy", "require-corp");
    const tryFrom = (index) =>
      index < handlers.length
        ? handlers[index](request, response, () => tryFrom(index + 1))
        : response.setHeader("Content-Type", "text/html").end("<title>Benchmark</title>");
    tryFrom(0);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}/`;
}

export async function measureInChromium(browser, url, names, wanted) {
  const page = await browser.newPage();
  await page.goto(url);
  const result = await page.evaluate(
    async ([[file, small], wanted]) => {
      const read = async (name) => (await fetch(name)).text();
      const { measureLibrary, measureTraces, warmUp } = await import("./measure.js");
      warmUp(await read(small), wanted);
      const text = await read(file);
      const [library, traces] = [measureLibrary(text, wanted), await measureTraces(text)];
      return {
        times: { ...library.times, ...traces.times },
        work: { ...library.work, ...traces.work },
      };
    },
    [names, wanted],
  );
  await page.close();
  return result;
}
