import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, get } from "node:http";
import { afterAll, beforeAll, expect, test } from "vitest";
import { cliPath, mlirWalk, scratchFolder } from "../support/command.js";

const { save } = scratchFolder();
let server;
let url;

beforeAll(async () => {
  server = spawn(process.execPath, [
    cliPath,
    "serve",
    "--port",
    "0",
    save("mine.mlir", "module {}"),
  ]);
  url = new URL(String(await once(server.stdout, "data")));
});
afterAll(() => server.kill());

/** Unlike fetch, this sends the path and the Host header as they are given. */
async function statusOf(path, headers = {}) {
  const [response] = await once(
    get({ host: url.hostname, port: url.port, path, headers }),
    "response",
  );
  return response.resume().statusCode;
}

test("serves the site and the file on loopback", async () => {
  expect([url.hostname, url.search]).toEqual(["127.0.0.1", "?file=mine.mlir"]);
  expect(await (await fetch(url)).text()).toContain("MLIR Walk Explorer");
  expect(await (await fetch(new URL("served-file", url))).text()).toBe("module {}");
});

test.each(["/../cli.js", "/%2e%2e/cli.js", "/..%2fcli.js", "/mine.mlir", "/%"])(
  "does not serve %s",
  async (path) => {
    expect(await statusOf(path)).toBe(404);
  },
);

test("refuses a request that was meant for another host", async () => {
  expect(await statusOf("/served-file", { host: "example.org" })).toBe(403);
});

test("says when the port is in use", async () => {
  expect(await mlirWalk(`serve --port ${url.port}`)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("it is in use"),
  });
});

test("says that saved work is elsewhere when it cannot have its usual port", async () => {
  const squatter = createServer();
  // If the port cannot be had here either, it is just as busy.
  await once(squatter.listen(4173, "127.0.0.1"), "listening").catch(() => undefined);
  const second = spawn(process.execPath, [cliPath, "serve"]);
  let told = "";
  second.stderr.on("data", (data) => (told += data));
  const address = new URL(String(await once(second.stdout, "data")));
  await expect
    .poll(() => told)
    .toMatch(new RegExp(`4173 is in use.*${address.port}\\n.*saved work`));
  second.kill();
  squatter.close();
});
