#each = affine_map<(row, column) -> (row, column)>
#per_column = affine_map<(row, column) -> (column)>

func.func @dense(%input: tensor<8x32xf32>, %weights: tensor<32x16xf32>,
                 %bias: tensor<16xf32>) -> tensor<8x16xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<8x16xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<8x16xf32>) -> tensor<8x16xf32>
  // The text hides the regions of linalg.fill and linalg.matmul, but a walk enters them.
  %product = linalg.matmul ins(%input, %weights : tensor<8x32xf32>, tensor<32x16xf32>)
                           outs(%zeros : tensor<8x16xf32>) -> tensor<8x16xf32>
  %relu = linalg.generic
      {indexing_maps = [#each, #per_column, #each], iterator_types = ["parallel", "parallel"]}
      ins(%product, %bias : tensor<8x16xf32>, tensor<16xf32>)
      outs(%empty : tensor<8x16xf32>) {
  ^bb0(%value: f32, %offset: f32, %unused: f32):
    %biased = arith.addf %value, %offset : f32
    %clamped = arith.maximumf %biased, %zero : f32
    linalg.yield %clamped : f32
  } -> tensor<8x16xf32>
  return %relu : tensor<8x16xf32>
}
