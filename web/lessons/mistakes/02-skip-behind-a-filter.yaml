name: nested-loops.mlir
walk:
  order: pre
  skip: scf.for
