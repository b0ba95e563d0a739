// A kernel as a real compiler has it: four dense layers, tiled twice and vectorized.

import { execFileSync } from "node:child_process";

export const MAPS = `#id = affine_map<(d0, d1) -> (d0, d1)>
#row = affine_map<(d0, d1) -> (d1)>
`;

export const layer = (
  number,
) => `func.func @layer${number}(%a: tensor<16x32xf32>, %b: tensor<32x64xf32>, %bias: tensor<64xf32>, %w: tensor<64x8xf32>) -> tensor<16x8xf32> {
  %z = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<16x64xf32>
  %f = linalg.fill ins(%z : f32) outs(%e : tensor<16x64xf32>) -> tensor<16x64xf32>
  %m = linalg.matmul ins(%a, %b : tensor<16x32xf32>, tensor<32x64xf32>) outs(%f : tensor<16x64xf32>) -> tensor<16x64xf32>
  %r = linalg.generic {indexing_maps = [#id, #row, #id], iterator_types = ["parallel", "parallel"]} ins(%m, %bias : tensor<16x64xf32>, tensor<64xf32>) outs(%e : tensor<16x64xf32>) {
  ^bb0(%x: f32, %y: f32, %o: f32):
    %s = arith.addf %x, %y : f32
    %t = arith.maximumf %s, %z : f32
    linalg.yield %t : f32
  } -> tensor<16x64xf32>
  %e2 = tensor.empty() : tensor<16x8xf32>
  %f2 = linalg.fill ins(%z : f32) outs(%e2 : tensor<16x8xf32>) -> tensor<16x8xf32>
  %m2 = linalg.matmul ins(%r, %w : tensor<16x64xf32>, tensor<64x8xf32>) outs(%f2 : tensor<16x8xf32>) -> tensor<16x8xf32>
  return %m2 : tensor<16x8xf32>
}
`;

const SCRIPT = `module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op {transform.readonly}) {
    %m = transform.structured.match ops{["linalg.matmul"]} in %r : (!transform.any_op) -> !transform.any_op
    %t, %l:3 = transform.structured.tile_using_for %m tile_sizes [8, 8, 32] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    %t2, %l2:3 = transform.structured.tile_using_for %t tile_sizes [4, 8, 8] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.structured.vectorize %t2 : !transform.any_op
    %g = transform.structured.match ops{["linalg.generic","linalg.fill"]} in %r : (!transform.any_op) -> !transform.any_op
    %g2, %gl:2 = transform.structured.tile_using_for %g tile_sizes [4, 8] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.structured.vectorize %g2 : !transform.any_op
    transform.yield
  }
}
`;

export function makeKernel() {
  const input = MAPS + [1, 2, 3, 4].map(layer).join("") + SCRIPT;
  const command = ["dist/cli.js", "opt", "--transform-interpreter"];
  return execFileSync(process.execPath, command, { input, encoding: "utf8" });
}
