// Playwright drives only its own builds of Firefox and WebKit, so Debian's go through WebDriver.

import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { Builder } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { findProgram } from "../../scripts/lib/process.js";
import { condaEnvironment } from "../../scripts/toolchain/conda.js";

export const BROWSERS = {
  Firefox: {
    programs: ["firefox-esr"],
    command: async () => [`${await condaEnvironment("gecko")}/bin/geckodriver`],
    capabilities: {
      browserName: "firefox",
      "moz:firefoxOptions": {
        binary: findProgram("firefox-esr"),
        args: ["-headless"],
        // The tests reach the page by its address, and Firefox has no other host to ask for.
        prefs: { "network.dns.disabled": true },
      },
    },
  },
  WebKit: {
    programs: ["WebKitWebDriver", "xvfb-run"],
    command: () => ["xvfb-run", "--auto-servernum", "WebKitWebDriver"],
    capabilities: { browserName: "MiniBrowser" },
  },
};

/** Starts a browser with a home folder of its own. `stop` ends all its processes. */
export async function startBrowser({ command, capabilities }) {
  const [program, ...args] = await command();
  const home = mkdtempSync(path.join(tmpdir(), "mlir-walk-browser-"));
  const port = await findFreePort("127.0.0.1");
  const server = spawn(program, [...args, "--host=127.0.0.1", `--port=${port}`], {
    detached: true,
    stdio: "ignore",
    env: { ...process.env, HOME: home },
  });
  const address = `http://127.0.0.1:${port}`;
  await waitForServer(address, 60_000);
  const driver = await new Builder().usingServer(address).withCapabilities(capabilities).build();
  await driver.manage().window().setRect({ width: 1400, height: 900 });
  const stop = async () => {
    await driver.quit().finally(() => process.kill(-server.pid));
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  };
  return { driver, stop };
}
