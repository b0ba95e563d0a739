toy.func @main() {
  %a = toy.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf64>
  %flipped = toy.transpose(%a : tensor<2x3xf64>) to tensor<3x2xf64>
  %squares = toy.mul %flipped, %flipped : tensor<3x2xf64>
  %sum = toy.add %squares, %flipped : tensor<3x2xf64>
  toy.print %sum : tensor<3x2xf64>
  toy.return
}
