func.func @tidy(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %same = arith.addi %x, %zero : i32
  %unused = arith.xori %x, %x : i32
  return %same : i32
}
