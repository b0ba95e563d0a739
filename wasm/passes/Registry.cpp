#include "passes/Registry.h"

#include "ir/Context.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"

using namespace mlir;

void explorer::registerAsMlirOpt(DialectRegistry &registry) {
  registerAllDialects(registry);
  registerAllExtensions(registry);
}

void explorer::installPasses() {
  registerAllPasses();
  registerForPasses = registerAsMlirOpt;
}
