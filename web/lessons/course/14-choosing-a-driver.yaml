name: three-sums.mlir
mode: rewrite
rewrite:
  patterns:
    - name: add-to-sub.pdll
