name: nested-loops.mlir
walk:
  skip: scf.for
