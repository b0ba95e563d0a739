// Each piece is here because its canonical form needs something that is easy to leave out.

func.func @loop_runs_once(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %c1 step %c1 iter_args(%sum = %x) -> i32 {
    %next = arith.addi %sum, %sum : i32
    scf.yield %next : i32
  }
  return %r : i32
}

// -----

func.func @dim_of_padding(%t: tensor<?xf32>, %zero: f32) -> index {
  %c0 = arith.constant 0 : index
  %padded = tensor.pad %t low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } : tensor<?xf32> to tensor<?xf32>
  %size = tensor.dim %padded, %c0 : tensor<?xf32>
  return %size : index
}

// -----

func.func @wider_than_size_t() -> (index, i128) {
  %big = arith.constant 5000000000 : index
  %sum = arith.addi %big, %big : index
  %wide = arith.index_cast %sum : index to i128
  %square = arith.muli %wide, %wide : i128
  return %sum, %square : index, i128
}

// -----

func.func @branch_on_a_constant(%a: i32, %b: i32) -> i32 {
  %yes = arith.constant true
  cf.cond_br %yes, ^done(%a : i32), ^done(%b : i32)
^done(%r: i32):
  return %r : i32
}

// -----

func.func @affine_maps_compose(%m: memref<64xf32>, %i: index) -> f32 {
  %j = affine.apply affine_map<(d) -> (d * 2)>(%i)
  %k = affine.apply affine_map<(d) -> (d + 1)>(%j)
  %v = memref.load %m[%k] : memref<64xf32>
  return %v : f32
}

// -----

func.func @fill_and_extract(%v: f32, %i: index) -> f32 {
  %empty = tensor.empty() : tensor<4xf32>
  %full = linalg.fill ins(%v : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %e = tensor.extract %full[%i] : tensor<4xf32>
  return %e : f32
}

// -----

func.func @poison() -> f32 {
  %p = ub.poison : vector<2xf32>
  %e = vector.extract %p[1] : f32 from vector<2xf32>
  %root = math.sqrt %e : f32
  return %root : f32
}

// -----

llvm.func @llvm_ops(%p: !llvm.ptr) -> !llvm.ptr {
  %0 = llvm.bitcast %p : !llvm.ptr to !llvm.ptr
  llvm.return %0 : !llvm.ptr
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_contraction lowering_strategy = "outerproduct"
    } : !transform.any_op
    transform.yield
  }
}
