import path from "node:path";
import { expect, test } from "vitest";
import { condaEnvironment } from "../../scripts/toolchain/conda.js";
import { execute, scratchFolder } from "../support/command.js";
import { expectSameAsReplay, exported, OPERATION_WALKS } from "./export-support.js";

const python = path.join(await condaEnvironment("python"), "bin/python");
const { save } = scratchFolder();

test.each(Object.entries(OPERATION_WALKS))("Python gives the same visits: %s", async (_, input) => {
  const program = await exported("python", input);
  expect(program).toContain(".walk(callback");
  await expectSameAsReplay(await execute(python, [save("walk.py", program)]), input);
});
