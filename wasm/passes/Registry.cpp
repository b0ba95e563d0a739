#include "passes/Registry.h"

#include "ir/Context.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"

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

void explorer::registerAsMlirOpt(DialectRegistry &registry) {
  registerAllDialects(registry);
  registerAllExtensions(registry);
}

void explorer::installPasses() {
  registerAllPasses();
  registerForPasses = registerAsMlirOpt;
}
