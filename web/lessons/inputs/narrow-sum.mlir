func.func @sum(%x: i16, %y: i16) -> i16 {
  %sum = arith.addi %x, %y : i16
  return %sum : i16
}
