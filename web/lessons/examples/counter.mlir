// CIRCT's dialects are not linked here. In generic form, any dialect can be walked.
"hw.module"() <{sym_name = "Counter", parameters = [],
    module_type = !hw.modty<input clock : !seq.clock, input enable : i1, output count : i8>}> ({
^bb0(%clock: !seq.clock, %enable: i1):
  %one = "hw.constant"() <{value = 1 : i8}> : () -> i8
  // The body is a graph region, so %next may be used above its definition.
  %count = "seq.firreg"(%next, %clock) <{name = "count"}> : (i8, !seq.clock) -> i8
  %sum = "comb.add"(%count, %one) : (i8, i8) -> i8
  %next = "comb.mux"(%enable, %sum, %count) : (i1, i8, i8) -> i8
  "hw.output"(%count) : (i8) -> ()
}) : () -> ()
"hw.module"() <{sym_name = "Top", parameters = [],
    module_type = !hw.modty<input clock : !seq.clock, output led : i1>}> ({
^bb0(%clock: !seq.clock):
  %true = "hw.constant"() <{value = true}> : () -> i1
  %ticks = "hw.instance"(%clock, %true) <{instanceName = "counter", moduleName = @Counter,
      argNames = ["clock", "enable"], resultNames = ["count"], parameters = []}>
      : (!seq.clock, i1) -> i8
  %led = "comb.extract"(%ticks) <{lowBit = 7 : i32}> : (i8) -> i1
  "hw.output"(%led) : (i1) -> ()
}) : () -> ()
