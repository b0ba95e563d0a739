// Compares the core with the full engine, piece by piece.

import { isDeepStrictEqual } from "node:util";
import { CANONICALIZE_PASS, createScenario, EngineClient, NODE } from "../../build/tools/client.js";

/** This client is given the full engine, whichever it asks for. */
const startFull = () =>
  new EngineClient({ ...NODE, supply: (_, ...rest) => NODE.supply("full", ...rest) });

const printed = (client, ir, generic) =>
  client.print({ ir, piece: 1 }, { generic }).catch(({ problem }) => ({ problems: [problem] }));

const QUESTIONS = {
  "printed text": (client, ir) => printed(client, ir, false),
  "generic form": (client, ir) => printed(client, ir, true),
  walk: (client, ir) =>
    client.run(createScenario({ ir, piece: 1, walk: { filter: "trait:Pure" } })),
  // Some of MLIR's patterns work through a table in the order of addresses, so the steps that lead to
  // the result depend on the heap, natively too.
  async canonicalization(client, ir) {
    const scenario = createScenario({ ir, piece: 1, mode: "rewrite", rewrite: CANONICALIZE_PASS });
    const { problems, rewrite } = await client.run(scenario);
    const patterns = rewrite?.catalogue.map(({ name }) => name).sort();
    return { problems, patterns, text: rewrite?.after.text, ending: rewrite?.ending };
  },
};

const SAME = "the same in both engines";
const HANDED_ON = "handed to the full engine";
export const ENGINES_AGREE = [SAME, HANDED_ON];

async function compareText(core, full, ir) {
  for (const [name, ask] of Object.entries(QUESTIONS)) {
    const [ofCore, ofFull] = await Promise.all([core.ask(ask, ir), ask(full, ir)]);
    if (!ofCore) return [HANDED_ON];
    if (!isDeepStrictEqual(ofCore, ofFull)) return ["the engines differ", name];
  }
  return [SAME];
}

/** Its `ask` gives nothing if the core has handed the question to the full engine. */
function startCore() {
  let isOutgrown = false;
  const client = new EngineClient({
    ...NODE,
    supply(engine, ...rest) {
      isOutgrown = engine === "full";
      return isOutgrown ? Promise.reject(new Error()) : NODE.supply(engine, ...rest);
    },
  });
  return {
    client,
    async ask(ask, ir) {
      isOutgrown = false;
      const answer = await ask(client, ir);
      return isOutgrown ? undefined : answer;
    },
  };
}

/** The pieces, each with its verdict. */
export async function compareEngines(pieces, onProgress = () => undefined) {
  const [core, full] = [startCore(), startFull()];
  const results = [];
  for (const { name, text } of pieces) {
    const [verdict, detail] = await compareText(core, full, text);
    results.push({ name, verdict, detail });
    onProgress(results.length);
  }
  core.client.cancel();
  full.cancel();
  return results;
}
