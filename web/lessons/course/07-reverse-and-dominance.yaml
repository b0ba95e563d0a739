name: out-of-order-blocks.mlir
