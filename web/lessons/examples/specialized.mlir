// What inlining leaves behind: a known condition, a loop of one trip, and dead code.
func.func @scale(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %four = arith.constant 4 : i32
  %is_large = arith.cmpi sgt, %four, %one : i32
  %factor = scf.if %is_large -> i32 {
    %eight = arith.addi %four, %four : i32
    scf.yield %eight : i32
  } else {
    scf.yield %one : i32
  }
  %scaled = scf.for %i = %c0 to %c1 step %c1 iter_args(%value = %x) -> i32 {
    %next = arith.muli %value, %factor : i32
    scf.yield %next : i32
  }
  %unused = arith.subi %scaled, %x : i32
  return %scaled : i32
}
