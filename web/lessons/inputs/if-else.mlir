module {
  func.func @choose(%flag: i1, %x: i32) -> i32 {
    %y = scf.if %flag -> i32 {
      %square = arith.muli %x, %x : i32
      scf.yield %square : i32
    } else {
      scf.yield %x : i32
    }
    return %y : i32
  }
}
