name: two-functions.mlir
mode: rewrite
rewrite:
  canonicalize: true
