name: add.mlir
mode: rewrite
rewrite:
  patterns:
    - name: ping-pong.pdll
