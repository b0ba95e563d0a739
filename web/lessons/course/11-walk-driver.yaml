name: add.mlir
mode: rewrite
rewrite:
  driver: walk
  patterns:
    - name: two-steps.pdll
