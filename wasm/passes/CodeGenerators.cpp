// What MLIR's registration calls for the targets whose libraries are left out.

#include "mlir/Dialect/GPU/IR/CompilationInterfaces.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/LLVMIR/ROCDLDialect.h"
#include "mlir/Target/LLVM/NVVM/Target.h"
#include "mlir/Target/LLVM/ROCDL/Target.h"

using namespace mlir;

namespace {
/// Stands where `mlir-opt` has the model that compiles a GPU module with one of
/// LLVM's code generators, so that a pass which asks for it is told why not.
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
