func.func @matmul(%a: memref<64x32xf32>, %b: memref<32x16xf32>, %c: memref<64x16xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  %c32 = arith.constant 32 : index
  %c64 = arith.constant 64 : index
  %zero = arith.constant 0.0 : f32
  scf.for %i = %c0 to %c64 step %c1 {
    scf.for %j = %c0 to %c16 step %c1 {
      %dot = scf.for %k = %c0 to %c32 step %c1 iter_args(%sum = %zero) -> f32 {
        %lhs = memref.load %a[%i, %k] : memref<64x32xf32>
        %rhs = memref.load %b[%k, %j] : memref<32x16xf32>
        %product = arith.mulf %lhs, %rhs : f32
        %next = arith.addf %sum, %product : f32
        scf.yield %next : f32
      }
      memref.store %dot, %c[%i, %j] : memref<64x16xf32>
    }
  }
  return
}
