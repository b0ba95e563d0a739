name: remainder.mlir
mode: passes
passes:
  pipeline: builtin.module(convert-arith-to-emitc)
