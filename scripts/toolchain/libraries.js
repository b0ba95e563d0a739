/**
 * @param {string} prefix
 * @param {string} names
 * @param {string} [suffix]
 */
const libraries = (prefix, names, suffix = "") =>
  names
    .trim()
    .split(/\s+/)
    .map((name) => prefix + name + suffix);

/**
 * The LLVM and MLIR libraries compiled to WebAssembly. They are listed one by one because their
 * declared dependencies hold about 500 more sources, all of which the link would drop.
 */
export const LIBRARIES = [
  ...libraries("LLVM", "Support Demangle TableGen"),
  ...libraries(
    "MLIR",
    `Support IR AsmParser Parser BytecodeReader BytecodeWriter Rewrite RewritePDL PDLToPDLInterp
     TransformUtils Pass Analysis Presburger Dialect DialectUtils
     TableGen PDLLAST PDLLCodeGen PDLLODS PDLLParser`,
  ),
  ...libraries(
    "MLIR",
    `BytecodeOp CopyOp DerivedAttributeOp DestinationStyleOp IndexingMapOp InferIntRange
     InferTypeOp LoopLike MaskableOp MaskingOp ParallelCombiningOp RuntimeVerifiableOp Sharding
     SubsetOp Tiling ValueBoundsOp ViewLike`,
    "Interface",
  ),
  ...libraries(
    "MLIR",
    `Call Cast ControlFlow DataLayout Function MemorySlot ShapedOp SideEffect SPIRVImage
     TransformDialect Vector`,
    "Interfaces",
  ),
  ...libraries(
    "MLIR",
    `AMDGPU AMX Affine Arith ArmNeon ArmSME ArmSVE Async Bufferization Complex ControlFlow DLTI
     EmitC Func GPU Index LLVM Linalg MLProgram MPI Math MemRef Mesh NVGPU NVVM OpenACC OpenMP PDL
     PDLInterp Ptr Quant ROCDL SCF SPIRV Shape SparseTensor Tensor Tosa Transform UB Vector
     X86Vector XeGPU XeVM`,
    "Dialect",
  ),
  ...libraries(
    "MLIR",
    `IRDL SMT AMDGPUUtils ArithUtils MemRefUtils QuantUtils TensorUtils TransformDialectUtils
     OpenACCMPCommon InferIntRangeCommon LLVMCommonConversion ArithValueBoundsOpInterfaceImpl
     TensorInferTypeOpInterfaceImpl FuncInlinerExtension TransformDebugExtension
     TransformDialectIRDLExtension TransformLoopExtension TransformPDLExtension
     TransformTuneExtension`,
  ),
  // Only for their syntax: the transformations that these operations call are left out.
  ...libraries(
    "MLIR",
    `Affine ArmNeonVector ArmSVEVector Bufferization DLTI Func GPU Linalg MemRef NVGPU SCF
     SparseTensor Tensor Vector`,
    "TransformOps",
  ),
  ...libraries("LLVM", "Core TargetParser BinaryFormat Remarks BitstreamReader"),
  // Single sources of a library.
  "MLIRTransforms/CSE",
  "MLIRVectorTransforms/VectorTransforms.cpp",
];
