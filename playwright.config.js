import { existsSync } from "node:fs";
import path from "node:path";
import { defineConfig } from "@playwright/test";

// Workers read this file again, and must find the port that the first reading chose.
const port = (process.env.MLIR_WALK_TEST_PORT ??= String(20_000 + (process.pid % 10_000)));
const baseURL = `http://127.0.0.1:${port}/`;

const installedChromium = (process.env.PATH ?? "")
  .split(path.delimiter)
  .map((folder) => path.join(folder, "chromium"))
  .find((file) => existsSync(file));

export default defineConfig({
  testDir: "tests/browser",
  reporter: "list",
  fullyParallel: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    baseURL,
    viewport: { width: 1400, height: 860 },
    actionTimeout: 30_000,
    // Service workers are blocked, or every test would store the whole site for use offline.
    serviceWorkers: "block",
    launchOptions: {
      executablePath: process.env.MLIR_WALK_BROWSER ?? installedChromium,
      args: [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-domain-reliability",
        "--disable-sync",
        "--no-pings",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      ],
    },
  },
  webServer: { command: `node dist/cli.js serve --port ${port}`, url: baseURL },
});
