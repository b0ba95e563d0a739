name: two-functions.mlir
walk:
  skip: func.func
