// The C++ names of the upstream dialects, and of their best-known operations.

/** By namespace: the header under `mlir/Dialect/`, and the class. */
const DIALECTS = new Map(
  Object.entries<[header: string, name: string]>({
    acc: ["OpenACC/OpenACC", "acc::OpenACCDialect"],
    affine: ["Affine/IR/AffineOps", "affine::AffineDialect"],
    amdgpu: ["AMDGPU/IR/AMDGPUDialect", "amdgpu::AMDGPUDialect"],
    amx: ["AMX/AMXDialect", "amx::AMXDialect"],
    arith: ["Arith/IR/Arith", "arith::ArithDialect"],
    arm_neon: ["ArmNeon/ArmNeonDialect", "arm_neon::ArmNeonDialect"],
    arm_sme: ["ArmSME/IR/ArmSME", "arm_sme::ArmSMEDialect"],
    arm_sve: ["ArmSVE/IR/ArmSVEDialect", "arm_sve::ArmSVEDialect"],
    async: ["Async/IR/Async", "async::AsyncDialect"],
    bufferization: ["Bufferization/IR/Bufferization", "bufferization::BufferizationDialect"],
    cf: ["ControlFlow/IR/ControlFlowOps", "cf::ControlFlowDialect"],
    complex: ["Complex/IR/Complex", "complex::ComplexDialect"],
    dlti: ["DLTI/DLTI", "DLTIDialect"],
    emitc: ["EmitC/IR/EmitC", "emitc::EmitCDialect"],
    func: ["Func/IR/FuncOps", "func::FuncDialect"],
    gpu: ["GPU/IR/GPUDialect", "gpu::GPUDialect"],
    index: ["Index/IR/IndexDialect", "index::IndexDialect"],
    irdl: ["IRDL/IR/IRDL", "irdl::IRDLDialect"],
    linalg: ["Linalg/IR/Linalg", "linalg::LinalgDialect"],
    llvm: ["LLVMIR/LLVMDialect", "LLVM::LLVMDialect"],
    math: ["Math/IR/Math", "math::MathDialect"],
    memref: ["MemRef/IR/MemRef", "memref::MemRefDialect"],
    mesh: ["Mesh/IR/MeshDialect", "mesh::MeshDialect"],
    ml_program: ["MLProgram/IR/MLProgram", "ml_program::MLProgramDialect"],
    mpi: ["MPI/IR/MPI", "mpi::MPIDialect"],
    nvgpu: ["NVGPU/IR/NVGPUDialect", "nvgpu::NVGPUDialect"],
    nvvm: ["LLVMIR/NVVMDialect", "NVVM::NVVMDialect"],
    omp: ["OpenMP/OpenMPDialect", "omp::OpenMPDialect"],
    pdl: ["PDL/IR/PDL", "pdl::PDLDialect"],
    pdl_interp: ["PDLInterp/IR/PDLInterp", "pdl_interp::PDLInterpDialect"],
    ptr: ["Ptr/IR/PtrDialect", "ptr::PtrDialect"],
    quant: ["Quant/IR/Quant", "quant::QuantDialect"],
    rocdl: ["LLVMIR/ROCDLDialect", "ROCDL::ROCDLDialect"],
    scf: ["SCF/IR/SCF", "scf::SCFDialect"],
    shape: ["Shape/IR/Shape", "shape::ShapeDialect"],
    smt: ["SMT/IR/SMTDialect", "smt::SMTDialect"],
    sparse_tensor: ["SparseTensor/IR/SparseTensor", "sparse_tensor::SparseTensorDialect"],
    spirv: ["SPIRV/IR/SPIRVDialect", "spirv::SPIRVDialect"],
    tensor: ["Tensor/IR/Tensor", "tensor::TensorDialect"],
    tosa: ["Tosa/IR/TosaOps", "tosa::TosaDialect"],
    transform: ["Transform/IR/TransformDialect", "transform::TransformDialect"],
    ub: ["UB/IR/UBOps", "ub::UBDialect"],
    vector: ["Vector/IR/VectorOps", "vector::VectorDialect"],
    x86vector: ["X86Vector/X86VectorDialect", "x86vector::X86VectorDialect"],
    xegpu: ["XeGPU/IR/XeGPU", "xegpu::XeGPUDialect"],
    xevm: ["LLVMIR/XeVMDialect", "xevm::XeVMDialect"],
  }),
);

export interface Dialect {
  namespace: string;
  header: string;
  className: string;
}

/** Those of `namespaces` that are upstream dialects, in a fixed order. */
export function upstreamDialects(namespaces: Iterable<string> = DIALECTS.keys()): Dialect[] {
  const wanted = new Set(namespaces);
  return Array.from(DIALECTS, ([namespace, [header, className]]) => ({
    namespace,
    header: `mlir/Dialect/${header}.h`,
    className,
  })).filter(({ namespace }) => wanted.has(namespace));
}

export function namespaceOf(operationName: string): string {
  return operationName.split(".", 1)[0] ?? "";
}

/** The dialects of these operations and of the types and attributes in `text`; perhaps more. */
export function namespacesIn(text: string, operationNames: string[]): string[] {
  const prefixes = text.match(/(?<=[#!])\w+(?=[.<])|(?<=[{,]\s{0,200})\w+(?=\.)/g) ?? [];
  return [...new Set([...operationNames.map(namespaceOf), ...prefixes])];
}

/** Classes, less `Op`, whose operation is named as they are but for case and underscores. */
const CLASSES: Record<string, string> = {
  affine: "Apply For If Load Max Min Parallel Store Yield",
  arith: `AddF AddI AndI CmpF CmpI Constant DivF DivSI DivUI ExtF ExtSI ExtUI IndexCast MulF MulI
    NegF OrI RemSI RemUI Select ShLI SubF SubI TruncF TruncI XOrI`,
  cf: "Assert Switch",
  func: "Call CallIndirect Constant Func Return",
  memref: "Alloc Alloca Cast Copy Dealloc Dim GetGlobal Global Load Store SubView",
  scf: "Condition ExecuteRegion For Forall If IndexSwitch Parallel Reduce While Yield",
  tensor: "Cast Dim Empty Extract ExtractSlice Insert InsertSlice Pad",
};

/** From operations' names, without underscores, to their classes. */
export const OPERATION_CLASSES: ReadonlyMap<string, string> = new Map([
  ["builtin.module", "ModuleOp"],
  ["cf.br", "cf::BranchOp"],
  ["cf.condbr", "cf::CondBranchOp"],
  ...Object.entries(CLASSES).flatMap(([dialect, names]) =>
    names
      .split(/\s+/)
      .map((name): [string, string] => [
        `${dialect}.${name.toLowerCase()}`,
        `${dialect}::${dialect === "affine" ? "Affine" : ""}${name}Op`,
      ]),
  ),
]);
