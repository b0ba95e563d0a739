name: nested-loops.mlir
