include "mlir/IR/OpBase.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Demo_Dialect : Dialect {
  let name = "demo";
  let cppNamespace = "::demo";
}

class Demo_Op<string name, list<Trait> traits = []> : Op<Demo_Dialect, name, traits>;

class Demo_Binary<string name, list<Trait> traits> : Demo_Op<name, traits> {
  let arguments = (ins I32:$lhs, I32:$rhs);
  let results = (outs I32:$result);
}

def Demo_AddOp : Demo_Binary<"add", [Pure, Commutative]>;
def Demo_SubOp : Demo_Binary<"sub", [Pure]>;
def Demo_DivOp : Demo_Binary<"div", [NoMemoryEffect]>;
def Demo_AskOp : Demo_Binary<"ask", []>;

def Demo_NewOp : Demo_Op<"new"> {
  let results = (outs Res<AnyMemRef, "", [MemAlloc]>:$cell);
}

def Demo_GetOp : Demo_Op<"get"> {
  let arguments = (ins Arg<AnyMemRef, "", [MemRead]>:$cell);
  let results = (outs I32:$value);
}

def Demo_SetOp : Demo_Op<"set"> {
  let arguments = (ins I32:$value, Arg<AnyMemRef, "", [MemWrite]>:$cell);
}

def Demo_YieldOp : Demo_Op<"yield", [Pure, Terminator]> {
  let arguments = (ins Variadic<AnyType>:$values);
}

class Demo_Holder<string name, list<Trait> traits> : Demo_Op<name, traits> {
  let results = (outs Variadic<AnyType>:$values);
  let regions = (region AnyRegion:$body);
}

def Demo_ScopeOp : Demo_Holder<"scope", [RecursiveMemoryEffects, RecursivelySpeculatable]>;
def Demo_KernelOp : Demo_Holder<"kernel", [IsolatedFromAbove]>;
def Demo_GraphOp : Demo_Holder<"graph", GraphRegionNoTerminator.traits>;

def Demo_GlobalOp : Demo_Op<"global", [Symbol]> {
  let arguments = (ins SymbolNameAttr:$sym_name);
}
