name: nested-loops.mlir
walk:
  filter: scf.for
