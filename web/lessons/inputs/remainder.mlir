func.func @remainder(%x: f32, %y: f32) -> f32 {
  %sum = arith.addf %x, %y : f32
  %rest = arith.remf %sum, %y : f32
  return %rest : f32
}
