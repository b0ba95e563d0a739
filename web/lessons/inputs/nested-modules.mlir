module {
  func.func @outer(%x: i32) -> (i32, i32) {
    %a = arith.addi %x, %x : i32
    %b = arith.addi %x, %x : i32
    return %a, %b : i32, i32
  }
  module @library {
    func.func @inner(%x: i32) -> (i32, i32) {
      %a = arith.muli %x, %x : i32
      %b = arith.muli %x, %x : i32
      return %a, %b : i32, i32
    }
  }
  func.func @empty() {
    return
  }
}
