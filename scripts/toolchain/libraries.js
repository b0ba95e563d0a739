import { readFileSync } from "node:fs";

/** @type {typeof import("../../wasm/ir/dialects.json")} */
const { dialects } = JSON.parse(
  readFileSync(new URL("../../wasm/ir/dialects.json", import.meta.url), "utf8"),
);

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
 * Walks and rewrites need these parts of LLVM and MLIR: whole libraries, or single sources as
 * `Library/Source`. They are listed one by one because their declared dependencies hold hundreds of
 * sources that the link would drop.
 */
export const LIBRARIES = [
  ...libraries(
    "LLVMSupport/",
    `ABIBreak APFloat APInt APSInt Allocator Base64 BuryPointer CommandLine ConvertUTF
     ConvertUTFWrapper Debug DynamicAPInt Errno Error ErrorHandling
     ExtensibleRTTI FoldingSet FormatVariadic FormattedStream IntEqClasses IntervalMap JSON Locale
     ManagedStatic MathExtras MemAlloc MemoryBuffer MemoryBufferRef NativeFormatting Optional Path
     PrettyStackTrace Process Program Regex SHA1 ScopedPrinter Signals Signposts SlowDynamicAPInt
     SmallPtrSet SmallVector SourceMgr Statistic StringExtras StringMap StringRef StringSaver
     ThreadPool Threading Timer ToolOutputFile Twine TypeSize Unicode Watchdog WithColor
     circular_raw_ostream raw_ostream regcomp regerror regexec regfree regstrlcpy xxhash`,
  ),
  "LLVMTableGen",
  "LLVMCore/DataLayout",
  "LLVMBinaryFormat/Dwarf",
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
  ...dialects.map(({ library }) => library),
  ...libraries(
    "MLIR",
    `AMDGPUUtils ArithUtils MemRefUtils QuantUtils TensorUtils TransformDialectUtils
     OpenACCMPCommon InferIntRangeCommon LLVMCommonConversion ArithValueBoundsOpInterfaceImpl
     TensorInferTypeOpInterfaceImpl FuncInlinerExtension TransformDebugExtension
     TransformDialectIRDLExtension TransformLoopExtension TransformPDLExtension
     TransformTuneExtension`,
  ),
  // These libraries are linked only for the syntax of their operations. The transformations that
  // the operations call are left out.
  ...libraries(
    "MLIR",
    `Affine ArmNeonVector ArmSVEVector Bufferization DLTI Func GPU Linalg MemRef NVGPU SCF
     SparseTensor Tensor Vector`,
    "TransformOps",
  ),
  // The transform operations refer to data in these sources, and the link can leave out only
  // functions.
  "MLIRBufferizationTransforms/OneShotAnalysis",
  "MLIRLinalgTransforms/Transforms",
  "MLIRLinalgTransforms/Vectorization",
  "MLIRTransforms/CSE",
  "MLIRVectorTransforms/VectorTransforms",
];

/** The passes of `mlir-opt` need these parts as well. */
export const PASS_LIBRARIES = [
  ...libraries("MLIR", "OptLib Debug Observers"),
  ...libraries(
    "LLVMSupport/",
    `BranchProbability Chrono DJB DebugCounter GraphWriter KnownBits LineIterator MD5
     RandomNumberGenerator VirtualFileSystem`,
  ),
  ...libraries("MLIR", "Transforms AffineAnalysis TransformDialectTransforms ShapeOpsTransforms"),
  ...libraries(
    "MLIR",
    `AMDGPU AMX Affine Arith ArmNeon ArmSME ArmSVE Async Bufferization ControlFlow EmitC Func GPU
     LLVMIR Linalg MLProgram Math MemRef Mesh NVGPU OpenACC Quant SCF SPIRV SparseTensor Tensor Tosa
     Vector X86Vector XeGPU`,
    "Transforms",
  ),
  ...libraries("MLIR", "Affine Func GPU Linalg NVGPU SCF SPIRV SparseTensor Vector XeGPU", "Utils"),
  ...libraries("MLIR", "Bufferization GPU SparseTensor", "Pipelines"),
  ...libraries(
    "MLIR",
    `FuncAllExtensions FuncMeshShardingExtensions TensorAllExtensions TensorMeshShardingExtensions
     TensorTilingInterfaceImpl TosaShardingInterfaceImpl SPIRVBinaryUtils SPIRVConversion
     SPIRVSerialization SPIRVTarget`,
  ),
  ...libraries(
    "MLIR",
    `Arith ArmSME Async Complex ControlFlow Func Index MPI Math MemRef NVVM OpenMP SPIRV UB Vector
     XeVM`,
    "ToLLVM",
  ),
  ...libraries(
    "MLIR",
    "Arith Complex ControlFlow Func GPU Index Math MemRef SCF Tensor UB Vector",
    "ToSPIRV",
  ),
  ...libraries("MLIR", "Arith Convert Func Math MemRef SCF", "ToEmitC"),
  ...libraries("MLIR", "ArmSME ControlFlow OpenACC Tosa Vector", "ToSCF"),
  ...libraries(
    "MLIR",
    `AMDGPUToROCDL AffineToStandard ArithAttrToLLVMConversion ArithToAMDGPU ArithToArmSME
     ArmNeon2dToIntr BufferizationToMemRef ComplexDivisionConversion ComplexToLibm ComplexToStandard
     ConvertToLLVMInterface ConvertToLLVMPass GPUToGPURuntimeTransforms GPUToLLVMSPV
     GPUToNVVMTransforms GPUToROCDLTransforms LinalgToStandard MathToFuncs MathToLibm MathToROCDL
     MeshToMPI NVGPUToNVVM ReconcileUnrealizedCasts SCFToControlFlow SCFToGPU SCFToOpenMP
     SPIRVAttrToLLVMConversion ShapeToStandard TensorToLinalg TosaToArith TosaToLinalg
     TosaToMLProgram TosaToTensor VectorToArmSME VectorToGPU VectorToLLVMPass VectorToXeGPU`,
  ),
  // The lowering of vectors asks LLVM IR's own types for their alignment.
  "MLIRTargetLLVMIRExport/TypeToLLVM",
  ...libraries(
    "LLVMCore/",
    `Attributes BasicBlock Comdat ConstantFold ConstantRange Constants DebugInfoMetadata DebugLoc
     DebugProgramInstruction DiagnosticHandler Function Globals Instruction Instructions LLVMContext
     LLVMContextImpl LLVMRemarkStreamer Metadata Module OptBisect Type Use User Value
     ValueSymbolTable`,
  ),
];
