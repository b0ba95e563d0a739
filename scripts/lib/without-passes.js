/**
 * This plugin of the bundlers lets the early site and its server be bundled before the engine with
 * passes exists. The page of that site never asks for the missing files.
 * @type {import("rolldown").Plugin}
 */
export const withoutPasses = {
  name: "without-passes",
  resolveId: {
    order: "pre",
    handler: (source) => (source.includes("build/wasm/passes.") ? "\0no-passes" : null),
  },
  load: (id) => (id === "\0no-passes" ? 'export default "";' : null),
};
