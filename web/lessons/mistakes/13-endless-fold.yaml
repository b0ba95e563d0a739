name: own-operand.mlir
mode: rewrite
rewrite:
  canonicalize: true
