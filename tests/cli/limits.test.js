import { afterAll, describe, expect, test } from "vitest";
import { Cancelled, createNodeClient, createScenario } from "../../build/tools/client.js";
import { cliPath, execute, mlirWalk } from "../support/command.js";
import { readCase } from "../support/engine.js";
import { CRASHES, FILLS_MEMORY, HANG } from "../support/faults.js";
import { NESTINGS, repeatOperations } from "../support/large.js";

const client = createNodeClient();
afterAll(() => client.cancel());

const run = (scenario, on = client) => on.run(createScenario(scenario));
const EXAMPLE = { ir: readCase("walk/two-functions.mlir") };

describe("within the limits", () => {
  test.each(Object.entries(NESTINGS))(
    "1,000 levels of %s are walked, printed and rewritten",
    async (_kind, nest) => {
      const ir = nest(1000);
      expect((await run({ ir })).problems).toEqual([]);
      expect(
        (await run({ ir, mode: "rewrite", rewrite: { canonicalize: true } })).rewrite.converged,
      ).toBe(true);
    },
  );

  test("a million operations in 64 MB are walked", async () => {
    const ir = repeatOperations(1_000_000, 67);
    expect(ir.length).toBeGreaterThan(64e6);
    const { walk, problems } = await run({ ir });
    expect([problems, walk.nodes.length]).toEqual([[], 1_000_001]);
  });

  test("a thousand edits leave memory flat", async () => {
    const edit = async (round) => {
      const ir = EXAMPLE.ir.replace("21", round % 10 === 9 ? "oops" : String(round));
      await run({ ir, mode: round % 2 ? "rewrite" : "walk", rewrite: { canonicalize: true } });
    };
    for (let round = 0; round <= 20; round++) await edit(round);
    const before = await client.getBytesInUse();
    for (let round = 21; round <= 1020; round++) await edit(round);
    expect((await client.getBytesInUse()) - before).toBeLessThan(50_000);
  });
});

describe("beyond the limits, under a cap on memory and time", () => {
  const capped = (input) =>
    execute(
      "sh",
      [
        "-c",
        'ulimit -d 1500000; ulimit -t 20; exec "$@"',
        "sh",
        process.execPath,
        cliPath,
        "walk",
        "-",
      ],
      { input },
    );

  test.each([
    ["text", () => " ".repeat(2 ** 26 + 1), "limit of 64 MB"],
    ["operations", () => repeatOperations(3_000_000, 20), "limit of 1048576 operations"],
    ...Object.entries(NESTINGS).map(([kind, nest]) => [
      kind,
      () => nest(100_000),
      "limit of 1024 levels",
    ]),
  ])("too much of %s is refused", async (_kind, generate, limit) => {
    expect(await capped(generate())).toMatchObject({
      status: 1,
      stdout: "",
      stderr: expect.stringContaining(limit),
    });
  });
});

describe("after a fault the next run works", () => {
  test.each(CRASHES)("%s", async (_name, scenario, message) => {
    expect((await run(scenario)).problems).toMatchObject([
      { kind: "engine", message: expect.stringMatching(message) },
    ]);
    expect((await run(EXAMPLE)).walk.nodes).toHaveLength(7);
  });

  test("memory that fills up bit by bit", async () => {
    const patient = createNodeClient(170);
    expect((await run(FILLS_MEMORY, patient)).problems).toMatchObject([
      { kind: "engine", message: expect.stringContaining("out of memory") },
    ]);
    expect((await run(EXAMPLE, patient)).walk.nodes).toHaveLength(7);
    patient.cancel();
  });

  test("a hang", async () => {
    const impatient = createNodeClient(3);
    expect((await run(HANG, impatient)).problems).toMatchObject([
      { kind: "timeout" },
      { kind: "advice" },
    ]);
    expect((await run(EXAMPLE, impatient)).walk.nodes).toHaveLength(7);
    impatient.cancel();
    expect(await mlirWalk("print - --timeout 1", { input: HANG.ir })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("time limit of 1 s"),
    });
  });

  test("a cancellation", async () => {
    const runs = Promise.allSettled([run(HANG), run(EXAMPLE)]);
    setTimeout(() => client.cancel(), 200);
    expect((await runs).map(({ reason }) => reason instanceof Cancelled)).toEqual([true, true]);
    expect((await run(EXAMPLE)).walk.nodes).toHaveLength(7);
  });
});
