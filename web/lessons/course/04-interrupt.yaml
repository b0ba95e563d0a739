name: if-else.mlir
walk:
  interrupt: scf.yield
