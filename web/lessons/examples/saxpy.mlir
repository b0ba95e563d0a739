#each = affine_map<(i) -> (i)>

func.func @saxpy(%a: f32, %x: tensor<64xf32>, %y: tensor<64xf32>) -> tensor<64xf32> {
  %result = linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel"]}
      ins(%x : tensor<64xf32>) outs(%y : tensor<64xf32>) {
  ^bb0(%xi: f32, %yi: f32):
    %scaled = arith.mulf %a, %xi : f32
    %sum = arith.addf %scaled, %yi : f32
    linalg.yield %sum : f32
  } -> tensor<64xf32>
  return %result : tensor<64xf32>
}
