name: add.mlir
mode: rewrite
rewrite:
  check: true
