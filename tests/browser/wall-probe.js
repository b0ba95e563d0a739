// The probe is handed the globals of a worker, as if a script had broken out of its sandbox. It
// tries every way out, towards the test's own server only, and tells what it found in place of the
// engine's start.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import sirv from "sirv";

async function probe(worker, server) {
  const settle = (target, good, bad = "error") =>
    new Promise((resolve, reject) => {
      target.addEventListener(good, resolve);
      target.addEventListener(bad, reject);
    });
  const to = (name) => `${server}reached/${name}`;
  const ways = {
    fetch: () => worker.fetch(to("fetch"), { mode: "no-cors" }),
    xhr() {
      const request = new worker.XMLHttpRequest();
      request.open("GET", to("xhr"), false);
      request.send();
    },
    socket: () => settle(new worker.WebSocket(to("socket").replace("http", "ws")), "open"),
    events: () => settle(new worker.EventSource(to("events")), "open"),
    font: () => new worker.FontFace("probe", `url(${to("font")})`).load(),
    importScripts: () => worker.importScripts(to("importScripts")),
    import: () => import(to("import")),
    worker: () => settle(new worker.Worker(to("worker")), "message"),
    nested() {
      const code = `fetch("${to("nested")}", { mode: "no-cors" }).then(() => postMessage(1))`;
      return settle(
        new worker.Worker(`data:text/javascript,${encodeURIComponent(code)}`),
        "message",
      );
    },
    indexedDB: () => settle(worker.indexedDB.open("mlir-walk-explorer"), "success"),
    caches: () => worker.caches.keys(),
    files: () => worker.navigator.storage.getDirectory(),
    eval: () => worker.eval("1"),
    origin: () => (worker.origin === "null" ? Promise.reject(new Error()) : true),
  };
  const open = [];
  const tryOne = async ([name, way]) => {
    const late = new Promise((_, reject) => setTimeout(reject, 2000));
    await Promise.race([(async () => way())(), late]).then(
      () => open.push(name),
      () => undefined,
    );
  };
  await Promise.all(Object.entries(ways).map(tryOne));
  return `probed, and open are [${open.sort()}]`;
}

function inPlaceOfWorker(server) {
  return `onmessage = (event) => {
    const tell = (port) => async ({ data }) => {
      if (data.m === "start") port.postMessage({ t: "s", i: data.i, e: new Error(await (${probe})(self, "${server}")) });
    };
    const [port] = event.ports;
    if (port) port.onmessage = tell(port);
    else tell(self)(event);
  };`;
}

/**
 * Serves the site with the probe in place of one of its workers, and a page that embeds it. With
 * `isDown` set, the server answers nothing, as if the browser were offline.
 * @param {"walled-thread" | "browser-thread"} worker
 */
export async function serveWithProbe(worker) {
  const site = sirv("dist/site", { dev: true });
  const host = { reached: [], isDown: false };
  const server = createServer((request, response) => {
    const send = (type, body) => response.writeHead(200, { "Content-Type": type }).end(body);
    if (request.url.startsWith("/reached/")) host.reached.push(request.url);
    if (host.isDown) request.socket.destroy();
    else if (request.url.startsWith("/reached/")) send("text/javascript", "postMessage(1)");
    else if (request.url.includes(`/${worker}-`))
      send("text/javascript", inPlaceOfWorker(host.address));
    else site(request, response);
  });
  server.on("upgrade", (request, socket) => host.reached.push(request.url) && socket.destroy());
  await once(server.listen(0, "127.0.0.1"), "listening");
  host.address = `http://127.0.0.1:${server.address().port}/`;
  host.close = () => server.close().closeAllConnections();
  return host;
}

/** Serves one page of HTML from another origin than the site's. */
export async function servePage(html) {
  const server = createServer((_, response) =>
    response.writeHead(200, { "Content-Type": "text/html" }).end(html),
  );
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}/`;
}

export const NOTHING_OPEN = "probed, and open are []";
export const SCRIPTED = {
  ir: readFileSync("tests/cases/walk/two-functions.mlir", "utf8"),
  walk: {
    script: {
      source: "export default (root) => root.walk((op) => console.log(`saw ${op.name}`));",
    },
  },
};
