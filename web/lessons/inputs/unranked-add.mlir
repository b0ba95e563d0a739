func.func @add(%x: tensor<4xf32>, %y: tensor<*xf32>) -> tensor<*xf32> {
  %sum = tosa.add %x, %y : (tensor<4xf32>, tensor<*xf32>) -> tensor<*xf32>
  return %sum : tensor<*xf32>
}
