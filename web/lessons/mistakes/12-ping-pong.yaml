name: add.mlir
mode: rewrite
