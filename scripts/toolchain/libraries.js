// Each entry of the lists in this file is a regular expression for the names of libraries, or names
// a single source as `Library/Source`.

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
 * The core's parts are listed one by one, because their declared dependencies hold hundreds of
 * sources that the link would drop.
 */
const CORE = [
  ...libraries(
    "LLVMSupport/",
    `ABIBreak APFloat APInt APSInt Allocator Base64 BuryPointer CommandLine ConvertUTF
     ConvertUTFWrapper Debug DynamicAPInt Errno Error ErrorHandling
     ExtensibleRTTI FoldingSet FormatVariadic FormattedStream IntEqClasses IntervalMap JSON Locale
     ManagedStatic MathExtras MemAlloc MemoryBuffer MemoryBufferRef NativeFormatting Optional Path
     PrettyStackTrace Process Program Regex SHA1 ScopedPrinter Signals Signposts SlowDynamicAPInt
     SmallPtrSet SmallVector SourceMgr Statistic StringExtras StringMap StringRef StringSaver
     ThreadPool Threading Timer ToolOutputFile Twine Unicode VirtualFileSystem Watchdog WithColor
     circular_raw_ostream raw_ostream regcomp regerror regexec regfree regstrlcpy xxhash`,
  ),
  "LLVMTableGen",
  ...libraries(
    "MLIR",
    `Support IR AsmParser Parser BytecodeReader BytecodeWriter Rewrite RewritePDL PDLToPDLInterp
     TransformUtils Pass Analysis Presburger Dialect DialectUtils
     TableGen PDLLAST PDLLCodeGen PDLLODS PDLLParser`,
  ),
  ...libraries(
    "MLIR",
    `AlignmentAttr BytecodeOp DestinationStyleOp InferIntRange InferStridedMetadata InferTypeOp
     LoopLike ParallelCombiningOp SubsetOp Tiling ValueBoundsOp ViewLike`,
    "Interface",
  ),
  ...libraries(
    "MLIR",
    "Call Cast ControlFlow DataLayout Function MemOp MemorySlot ShapedOp SideEffect Vector",
    "Interfaces",
  ),
  ...dialects.filter(({ isCore }) => isCore).map(({ library }) => library),
  ...libraries(
    "MLIR",
    `ArithUtils MemRefUtils InferIntRangeCommon ArithValueBoundsOpInterfaceImpl
     FuncInlinerExtension`,
  ),
  // Patterns of the scf dialect look for operations of the tensor dialect.
  "MLIRTensorDialect/TensorOps",
];

/** These libraries serve MLIR's other tools, or need LLVM's code generators. */
const NOT_FOR_MLIR_OPT = `CAPI Lsp Translat Query Reduce Tblgen Plugins ExecutionEngine OptMain
  RemarkStreamer ExportSMTLIB VCIX Deserialization ModuleCombiner Target(Cpp|IRDL|LLVM|Wasm)
  (NVVM|ROCDL|XeVM)Target`.split(/\s+/);

const FULL = [
  ...CORE,
  `MLIR(?!\\w*(${NOT_FOR_MLIR_OPT.join("|")}))\\w+`,
  ...libraries("MLIRTargetLLVMIRTransforms/", "TargetToDataLayout TargetToTargetFeatures"),
  ...libraries(
    "LLVMSupport/",
    `BranchProbability Chrono DJB DebugCounter GraphWriter IntegerInclusiveInterval KnownBits
     LineIterator MD5 RandomNumberGenerator`,
  ),
  "LLVMBinaryFormat/Dwarf",
  // The lowering of vectors asks LLVM IR's own types for their alignment.
  "MLIRTargetLLVMIRExport/TypeToLLVM",
  ...libraries(
    "LLVMCore/",
    `Attributes BasicBlock Comdat ConstantFold ConstantRange Constants DataLayout DebugInfoMetadata
     DebugLoc DebugProgramInstruction DiagnosticHandler Function Globals Instruction Instructions
     LLVMContext LLVMContextImpl LLVMRemarkStreamer Metadata Module OptBisect Type Use User Value
     ValueSymbolTable`,
  ),
];

/** These are the parts of LLVM and MLIR that each engine links. */
export const LIBRARIES_OF = { core: CORE, full: FULL };
