#include "ir/Capabilities.h"

#include "mlir/IR/OpDefinition.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/RegionKindInterface.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/CastInterfaces.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/InferIntRangeInterface.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Interfaces/VectorInterfaces.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

#define CAPABILITY(name, isInterface, header, condition)                       \
  explorer::Capability {                                                       \
    #name, isInterface, "mlir/" header ".h", #condition,                       \
        [](mlir::Operation *op) { return condition; }                          \
  }
#define TRAIT(name, header)                                                    \
  CAPABILITY(name, false, header, op->hasTrait<mlir::OpTrait::name>())
#define INTERFACE(name, header)                                                \
  CAPABILITY(name, true, header, mlir::isa<mlir::name>(op))

llvm::ArrayRef<explorer::Capability> explorer::getCapabilities() {
  static const Capability table[] = {
      TRAIT(AffineScope, "IR/OpDefinition"),
      TRAIT(AutomaticAllocationScope, "IR/OpDefinition"),
      TRAIT(ConstantLike, "IR/OpDefinition"),
      TRAIT(Elementwise, "IR/OpDefinition"),
      TRAIT(IsCommutative, "IR/OpDefinition"),
      TRAIT(IsIdempotent, "IR/OpDefinition"),
      TRAIT(IsInvolution, "IR/OpDefinition"),
      TRAIT(IsIsolatedFromAbove, "IR/OpDefinition"),
      TRAIT(IsTerminator, "IR/OpDefinition"),
      TRAIT(MemRefsNormalizable, "IR/OpDefinition"),
      TRAIT(NoRegionArguments, "IR/OpDefinition"),
      TRAIT(NoTerminator, "IR/OpDefinition"),
      TRAIT(OneOperand, "IR/OpDefinition"),
      TRAIT(OneRegion, "IR/OpDefinition"),
      TRAIT(OneResult, "IR/OpDefinition"),
      TRAIT(SameOperandsAndResultShape, "IR/OpDefinition"),
      TRAIT(SameOperandsAndResultType, "IR/OpDefinition"),
      TRAIT(SameTypeOperands, "IR/OpDefinition"),
      TRAIT(SingleBlock, "IR/OpDefinition"),
      TRAIT(Vectorizable, "IR/OpDefinition"),
      TRAIT(ZeroOperands, "IR/OpDefinition"),
      TRAIT(ZeroRegions, "IR/OpDefinition"),
      TRAIT(ZeroResults, "IR/OpDefinition"),
      TRAIT(HasOnlyGraphRegion, "IR/RegionKindInterface"),
      TRAIT(SymbolTable, "IR/SymbolTable"),
      TRAIT(ReturnLike, "Interfaces/ControlFlowInterfaces"),
      TRAIT(HasRecursiveMemoryEffects, "Interfaces/SideEffectInterfaces"),
      // `Pure` is a list of traits in ODS, so C++ tests for it with a function.
      CAPABILITY(Pure, false, "Interfaces/SideEffectInterfaces",
                 mlir::isPure(op)),
      INTERFACE(OpAsmOpInterface, "IR/OpImplementation"),
      INTERFACE(RegionKindInterface, "IR/RegionKindInterface"),
      INTERFACE(SymbolOpInterface, "IR/SymbolTable"),
      INTERFACE(SymbolUserOpInterface, "IR/SymbolTable"),
      INTERFACE(CallOpInterface, "Interfaces/CallInterfaces"),
      INTERFACE(CallableOpInterface, "Interfaces/CallInterfaces"),
      INTERFACE(CastOpInterface, "Interfaces/CastInterfaces"),
      INTERFACE(BranchOpInterface, "Interfaces/ControlFlowInterfaces"),
      INTERFACE(RegionBranchOpInterface, "Interfaces/ControlFlowInterfaces"),
      INTERFACE(RegionBranchTerminatorOpInterface,
                "Interfaces/ControlFlowInterfaces"),
      INTERFACE(DestinationStyleOpInterface,
                "Interfaces/DestinationStyleOpInterface"),
      INTERFACE(FunctionOpInterface, "Interfaces/FunctionInterfaces"),
      INTERFACE(InferIntRangeInterface, "Interfaces/InferIntRangeInterface"),
      INTERFACE(InferTypeOpInterface, "Interfaces/InferTypeOpInterface"),
      INTERFACE(InferShapedTypeOpInterface, "Interfaces/InferTypeOpInterface"),
      INTERFACE(LoopLikeOpInterface, "Interfaces/LoopLikeInterface"),
      INTERFACE(ConditionallySpeculatable, "Interfaces/SideEffectInterfaces"),
      INTERFACE(MemoryEffectOpInterface, "Interfaces/SideEffectInterfaces"),
      INTERFACE(VectorTransferOpInterface, "Interfaces/VectorInterfaces"),
      INTERFACE(OffsetSizeAndStrideOpInterface, "Interfaces/ViewLikeInterface"),
      INTERFACE(ViewLikeOpInterface, "Interfaces/ViewLikeInterface"),
  };
  return table;
}
