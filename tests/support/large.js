const nest = (open, core, close) => (depth) => open.repeat(depth) + core + close.repeat(depth);

/** IR that nests this many levels, for each thing that can nest. */
export const NESTINGS = {
  "generic regions": nest('"t.a"() ({\n', "", "}) : () -> ()\n"),
  "custom regions": (depth) =>
    `func.func @f(%c: i1) {\n${nest("scf.if %c {\n", '"t.a"() : () -> ()\n', "}\n")(depth)}return\n}`,
  types: (depth) => `"t.a"() : () -> ${nest("tuple<", "i1", ">")(depth)}`,
  attributes: (depth) => `"t.a"() {a = ${nest("[", "1", "]")(depth)}} : () -> ()`,
  locations: (depth) =>
    `"t.a"() : () -> () loc(${nest("callsite(unknown at ", "unknown", ")")(depth)})`,
};

/** That many operations, each on a line of that many bytes. */
export const repeatOperations = (count, width) =>
  `${'"t.a"() : () -> ()'.padEnd(width - 1)}\n`.repeat(count);
