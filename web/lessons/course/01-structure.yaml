name: if-else.mlir
