// Runs the examples of the README and the manual: `js` fences as programs that use the library,
// with what they print in `// →` comments, and `console` fences as sessions in tests/cases.

import { existsSync, globSync, readFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { projectRoot } from "../../scripts/lib/process.js";
import { cliPath, execute, scratchFolder } from "../support/command.js";
import { readCase, runRewrite, runWalk } from "../support/engine.js";

const { save } = scratchFolder();
const PAGES = [
  "README.md",
  "SECURITY.md",
  "CHANGELOG.md",
  ...globSync("docs/*.md", { cwd: projectRoot }),
];
const read = (page) => readFileSync(path.join(projectRoot, page), "utf8");

function fences(language) {
  return PAGES.flatMap((page) =>
    Array.from(
      read(page).matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\``, "gm")),
      ([, text], index) => [`${page} ${index + 1}`, text],
    ),
  );
}

const isScript = ([, text]) => text.includes("export default");

const PROGRAMS = fences("js").filter((fence) => !isScript(fence));
const SCRIPTS = fences("js").filter(isScript);
const SESSIONS = fences("console");

test("the manual has examples of each kind", () => {
  for (const examples of [PROGRAMS, SCRIPTS, SESSIONS]) expect(examples.length).toBeGreaterThan(1);
});

test.each(PROGRAMS)("the program in %s prints what it says", async (name, text) => {
  const library = pathToFileURL(path.join(projectRoot, "dist/index.js")).href;
  const program = save(
    `${name.replace(/\W/g, "-")}.mjs`,
    text.replace('"mlir-walk-explorer"', JSON.stringify(library)),
  );
  const stdout = Array.from(text.matchAll(/\/\/ → (.*)/g), ([, line]) => `${line}\n`).join("");
  expect(stdout).not.toBe("");
  expect(await execute(process.execPath, [program])).toEqual({ status: 0, stdout, stderr: "" });
});

test.each(SCRIPTS)("the script in %s does something", async (_name, source) => {
  const ir = readCase("walk/two-functions.mlir");
  const { problems, logs, rewrite } = source.includes("(patterns")
    ? await runRewrite(ir, {
        fold: false,
        check: true,
        patterns: [{ name: "p.js", language: "js", source }],
      })
    : await runWalk(ir, { script: { source } });
  expect(problems).toEqual([]);
  expect(logs.length + (rewrite?.catalogue[0].hits ?? 0)).toBeGreaterThan(0);
});

test.each(SESSIONS)("the session in %s goes as shown", async (_name, text) => {
  const commands = [...text.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)];
  expect(commands).not.toEqual([]);
  for (const [, command, output] of commands) {
    const { stdout } = await execute("sh", [
      "-c",
      `${command.replaceAll("mlir-walk ", `"${process.execPath}" "${cliPath}" `)} 2>&1`,
    ]);
    expect(stdout.trimEnd()).toBe(output.trimEnd());
  }
});

test("every selector in the manual's table matches something in the IR that it is about", async () => {
  const selectors = Array.from(
    read("docs/selectors.md").matchAll(/^\| `(.+?)` /gm),
    ([, selector]) => selector,
  );
  expect(selectors.length).toBeGreaterThan(10);
  for (const filter of selectors) {
    const { walk, problems } = await runWalk(readCase("walk/nested-loops.mlir"), { filter });
    expect([problems, walk.nodes.length > 0], filter).toEqual([[], true]);
  }
});

test.each(PAGES)("the links in %s lead somewhere", (page) => {
  const targets = Array.from(
    read(page).matchAll(/\]\((?!https?:|fact:|#)([^)#]+)/g),
    ([, target]) => target,
  );
  expect(
    targets.filter((target) => !existsSync(path.join(projectRoot, path.dirname(page), target))),
  ).toEqual([]);
});
