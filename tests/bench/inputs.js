const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");

const NEST_DEPTH = 50;

/** `generate` makes about that many operations. The filtered walk looks for `wanted`. */
export const INPUTS = {
  "hw module": {
    size: 500_000,
    wanted: "hw.output",
    generate: (size) => `"hw.module"() ({
${lines(size, (index) => `  %c${index} = "hw.constant"() {value = ${index % 256} : i32} : () -> i32`)}
  "hw.output"(%c0) : (i32) -> ()
}) {sym_name = "top"} : () -> ()`,
  },
  "small functions": {
    size: 200_000,
    wanted: "builtin.module",
    generate: (size) =>
      lines(
        size / 5,
        (index) => `func.func @f${index}(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %same = arith.muli %x, %one : i32
  %sum = arith.addi %same, %x : i32
  return %sum : i32
}`,
      ),
  },
  "loop nests": {
    size: 200_000,
    wanted: "builtin.module",
    generate: (size) =>
      lines(
        size / (2 * NEST_DEPTH),
        (
          index,
        ) => `func.func @nest${index}(%m: memref<?xindex>, %from: index, %to: index, %step: index) {
${lines(NEST_DEPTH, (level) => `scf.for %i${level} = %from to %to step %step {`)}
memref.store %i0, %m[%i${NEST_DEPTH - 1}] : memref<?xindex>
${"}".repeat(NEST_DEPTH)}
return
}`,
      ),
  },
  "control flow": {
    size: 100_000,
    wanted: "func.return",
    generate: (size) => `func.func @graph(%m: memref<i1>) {
  cf.br ^b0
${lines(size / 2, (index) => `^b${index}:\n  %c${index} = memref.load %m[] : memref<i1>\n  cf.cond_br %c${index}, ^b${index + 1}, ^b${Math.floor(index / 2)}`)}
^b${size / 2}:
  return
}`,
  },
  "foldable chain": {
    size: 200_000,
    wanted: "func.return",
    generate: (size) => `func.func @chain() -> i32 {
  %one = arith.constant 1 : i32
  %v0 = arith.constant 0 : i32
${lines(size, (index) => `  %v${index + 1} = arith.addi %v${index}, %one : i32`)}
  return %v${size} : i32
}`,
  },
};
