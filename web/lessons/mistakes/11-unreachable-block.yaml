name: out-of-order-blocks.mlir
mode: rewrite
rewrite:
  patterns:
    - name: sub-to-xor.pdll
