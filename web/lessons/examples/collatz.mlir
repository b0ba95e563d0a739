func.func @collatz_steps(%start: i64) -> i64 {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %c3 = arith.constant 3 : i64
  cf.br ^header(%start, %c0 : i64, i64)
^exit:
  return %steps : i64
^latch(%next: i64):
  %more = arith.addi %steps, %c1 : i64
  cf.br ^header(%next, %more : i64, i64)
^header(%n: i64, %steps: i64):
  %done = arith.cmpi ule, %n, %c1 : i64
  cf.cond_br %done, ^exit, ^body
^body:
  %is_odd = arith.trunci %n : i64 to i1
  cf.cond_br %is_odd, ^odd, ^even
^even:
  %half = arith.shrui %n, %c1 : i64
  cf.br ^latch(%half : i64)
^odd:
  %triple = arith.muli %n, %c3 : i64
  %grown = arith.addi %triple, %c1 : i64
  cf.br ^latch(%grown : i64)
}
