name: if-else.mlir
walk:
  stages: true
