name: out-of-order-blocks.mlir
walk:
  unit: block
