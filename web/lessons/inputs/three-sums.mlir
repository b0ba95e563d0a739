func.func @sums(%w: i32, %x: i32, %y: i32, %z: i32) -> i32 {
  %a = arith.addi %w, %x : i32
  %b = arith.addi %a, %y : i32
  %c = arith.addi %b, %z : i32
  return %c : i32
}
