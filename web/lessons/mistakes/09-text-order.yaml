name: out-of-order-blocks.mlir
walk:
  filter: arith.*
