// MLIR's registration calls the functions in this file for the GPU targets,
// whose libraries are not linked.

#include "mlir/Dialect/GPU/IR/CompilationInterfaces.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/LLVMIR/ROCDLDialect.h"
#include "mlir/Target/LLVM/NVVM/Target.h"
#include "mlir/Target/LLVM/ROCDL/Target.h"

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
