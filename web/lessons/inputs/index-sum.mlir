func.func @sum(%x: index, %y: index) -> index {
  %sum = arith.addi %x, %y : index
  return %sum : index
}
