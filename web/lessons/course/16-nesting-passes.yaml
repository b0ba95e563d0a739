name: nested-modules.mlir
mode: passes
passes:
  pipeline: builtin.module(func.func(cse,canonicalize))
