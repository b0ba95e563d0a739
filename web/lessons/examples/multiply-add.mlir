func.func @horner(%x: f32, %a: f32, %b: f32, %c: f32) -> f32 {
  %ax = arith.mulf %a, %x : f32
  %linear = arith.addf %ax, %b : f32
  %scaled = arith.mulf %linear, %x : f32
  // The product is on the right here, so the pattern does not match. Try swapping them.
  %result = arith.addf %c, %scaled : f32
  return %result : f32
}
