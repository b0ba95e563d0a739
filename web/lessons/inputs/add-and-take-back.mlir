func.func @same(%x: i32, %y: i32) -> i32 {
  %sum = arith.addi %x, %y : i32
  %back = arith.subi %sum, %y : i32
  return %back : i32
}
