#include "passes/Registry.h"

#include "ir/Context.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"

using namespace mlir;

// These two models compile a GPU module with LLVM's code generators, which the
// engine does not have. `registerAllDialects` asks for them, and gets none.
void NVVM::registerNVVMTargetInterfaceExternalModels(DialectRegistry &) {}
void ROCDL::registerROCDLTargetInterfaceExternalModels(DialectRegistry &) {}

void explorer::registerAsMlirOpt(DialectRegistry &registry) {
  registerAllDialects(registry);
  registerAllExtensions(registry);
}

void explorer::installPasses() {
  registerAllPasses();
  registerForPasses = registerAsMlirOpt;
}
