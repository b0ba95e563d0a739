"demo.global"() {sym_name = "unused", sym_visibility = "private"} : () -> ()

func.func @dead(%a: i32, %b: i32, %cell: memref<i32>) {
  %0 = "demo.add"(%a, %b) : (i32, i32) -> i32
  %1 = "demo.div"(%0, %b) : (i32, i32) -> i32
  %2 = "demo.ask"(%a, %b) : (i32, i32) -> i32
  %3 = "demo.new"() : () -> memref<i32>
  %4 = "demo.get"(%cell) : (memref<i32>) -> i32
  "demo.set"(%a, %cell) : (i32, memref<i32>) -> ()
  %5 = "demo.scope"() ({
    %6 = "demo.sub"(%a, %b) : (i32, i32) -> i32
    "demo.yield"(%6) : (i32) -> ()
  }) : () -> i32
  "demo.scope"() ({
    "demo.set"(%b, %cell) : (i32, memref<i32>) -> ()
    "demo.yield"() : () -> ()
  }) : () -> ()
  return
}

func.func @common(%a: i32, %b: i32, %cell: memref<i32>) -> (i32, i32, i32, i32, i32, i32, i32, i32) {
  %one = arith.constant 1 : i32
  %0 = "demo.add"(%a, %b) : (i32, i32) -> i32
  %1 = "demo.add"(%b, %a) : (i32, i32) -> i32
  %2 = "demo.sub"(%a, %b) : (i32, i32) -> i32
  %3 = "demo.sub"(%b, %a) : (i32, i32) -> i32
  %4 = "demo.get"(%cell) : (memref<i32>) -> i32
  %5 = "demo.get"(%cell) : (memref<i32>) -> i32
  "demo.set"(%one, %cell) : (i32, memref<i32>) -> ()
  %6 = "demo.get"(%cell) : (memref<i32>) -> i32
  %7 = "demo.add"(%one, %a) : (i32, i32) -> i32
  "demo.kernel"() ({
    %inner = arith.constant 1 : i32
    %8 = "demo.ask"(%inner, %inner) : (i32, i32) -> i32
    "demo.yield"() : () -> ()
  }) : () -> ()
  "demo.graph"() ({
    %9 = "demo.ask"(%10, %a) : (i32, i32) -> i32
    %10 = "demo.ask"(%9, %a) : (i32, i32) -> i32
  }) : () -> ()
  return %0, %1, %2, %3, %4, %5, %6, %7 : i32, i32, i32, i32, i32, i32, i32, i32
}

func.func @invariant(%a: i32, %b: i32, %cell: memref<i32>, %n: index) {
  scf.for %i = %n to %n step %n {
    %0 = "demo.add"(%a, %b) : (i32, i32) -> i32
    %1 = "demo.div"(%0, %b) : (i32, i32) -> i32
    %2 = "demo.get"(%cell) : (memref<i32>) -> i32
    %3 = "demo.scope"() ({
      %4 = "demo.sub"(%a, %b) : (i32, i32) -> i32
      "demo.yield"(%4) : (i32) -> ()
    }) : () -> i32
    %5 = "demo.ask"(%1, %2) : (i32, i32) -> i32
    "demo.set"(%3, %cell) : (i32, memref<i32>) -> ()
  }
  return
}
