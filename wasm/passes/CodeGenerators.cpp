// MLIR calls the functions in this file for LLVM's targets, whose libraries are
// not linked.

#include "mlir/Dialect/GPU/IR/CompilationInterfaces.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/LLVMIR/ROCDLDialect.h"
#include "mlir/Dialect/LLVMIR/XeVMDialect.h"
#include "mlir/Target/LLVM/NVVM/Target.h"
#include "mlir/Target/LLVM/ROCDL/Target.h"
#include "mlir/Target/LLVM/XeVM/Target.h"
#include "mlir/Target/LLVMIR/Transforms/TargetUtils.h"

using namespace mlir;

namespace {
/// This model stands where `mlir-opt` has one that compiles a GPU module with
/// one of LLVM's code generators. A pass that asks for it is told why the
/// engine cannot do that.
struct WithoutCodeGenerator
    : gpu::TargetAttrInterface::FallbackModel<WithoutCodeGenerator> {
  static std::optional<SmallVector<char, 0>>
  serializeToObject(Attribute target, Operation *module,
                    const gpu::TargetOptions &) {
    module->emitError() << "compiling for " << target
                        << " is left out: it needs an LLVM code generator";
    return std::nullopt;
  }

  static Attribute createObject(Attribute, Operation *,
                                const SmallVector<char, 0> &,
                                const gpu::TargetOptions &) {
    return {};
  }
};
} // namespace

void NVVM::registerNVVMTargetInterfaceExternalModels(
    DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, NVVMDialect *) {
    NVVMTargetAttr::attachInterface<WithoutCodeGenerator>(*context);
  });
}

void ROCDL::registerROCDLTargetInterfaceExternalModels(
    DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, ROCDLDialect *) {
    ROCDLTargetAttr::attachInterface<WithoutCodeGenerator>(*context);
  });
}

void xevm::registerXeVMTargetInterfaceExternalModels(
    DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, XeVMDialect *) {
    XeVMTargetAttr::attachInterface<WithoutCodeGenerator>(*context);
  });
}

static LogicalResult refuseToAsk(LLVM::TargetAttrInterface target) {
  return emitError(UnknownLoc::get(target.getContext()))
         << "asking about " << target
         << " is left out: it needs an LLVM code generator";
}

void LLVM::detail::initializeBackendsOnce() {}

FailureOr<std::unique_ptr<llvm::TargetMachine>>
LLVM::detail::getTargetMachine(TargetAttrInterface attr) {
  return refuseToAsk(attr);
}

FailureOr<llvm::DataLayout>
LLVM::detail::getDataLayout(TargetAttrInterface attr) {
  return refuseToAsk(attr);
}
