name: two-functions.mlir
