import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import path from "node:path";
import { findProgram } from "../lib/process.js";

const KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg";

/** Returns the address of the Debian archive that this machine uses, if it uses one. */
function debianMirror() {
  if (!findProgram("apt-get") || !fs.existsSync(KEYRING)) return undefined;
  const sites = spawnSync("apt-get", ["indextargets", "--no-release-info", "--format", "$(SITE)"], {
    encoding: "utf8",
  });
  return sites.stdout.split("\n").find((line) => /\/debian\/?$/.test(line));
}

/**
 * Downloads into a folder with apt, which keeps its lists there too, so that no root is needed.
 * @param {string} folder
 * @param {string[]} command
 * @param {string} [sourcesOf] the release whose source packages to use, in place of this machine's packages
 * @returns {boolean} whether the download succeeded
 */
export function aptDownload(folder, command, sourcesOf) {
  const mirror = debianMirror();
  if (!mirror) return false;
  for (const name of ["parts", "lists/partial", "cache/archives/partial"])
    fs.mkdirSync(path.join(folder, name), { recursive: true });
  const settings = [`Dir::State::Lists=${folder}/lists`, `Dir::Cache=${folder}/cache`];
  if (sourcesOf) {
    const line = `deb-src [signed-by=${KEYRING}] ${mirror} ${sourcesOf} main\n`;
    fs.writeFileSync(path.join(folder, "parts/debian.list"), line);
    settings.push("Dir::Etc::SourceList=/dev/null", `Dir::Etc::SourceParts=${folder}/parts`);
  }
  /** @param {string[]} words */
  const apt = (words) =>
    spawnSync("apt-get", ["-qq", ...settings.flatMap((setting) => ["-o", setting]), ...words], {
      cwd: folder,
      stdio: "inherit",
    });
  // The update fails if any of the machine's repositories does, though the one we need is fine.
  apt(["update"]);
  return apt(command).status === 0;
}
