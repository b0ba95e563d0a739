name: add.mlir
mode: rewrite
rewrite:
  patterns:
    - name: two-steps.pdll
