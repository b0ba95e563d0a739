func.func @matmul(%a: tensor<64x32xf32>, %b: tensor<32x64xf32>,
                  %c: tensor<64x64xf32>) -> tensor<64x64xf32> {
  %product = linalg.matmul ins(%a, %b : tensor<64x32xf32>, tensor<32x64xf32>)
                           outs(%c : tensor<64x64xf32>) -> tensor<64x64xf32>
  return %product : tensor<64x64xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %tile, %rows, %columns = transform.structured.tile_using_for %matmul tile_sizes [16, 8]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    %function = transform.get_parent_op %rows {isolated_from_above}
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %function {
      transform.apply_patterns.canonicalization
    } : !transform.any_op
    transform.yield
  }
}
