name: nested-loops.mlir
walk:
  order: pre
  erase: scf.if
