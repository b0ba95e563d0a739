#include "ir/Context.h"

#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/DialectRegistry.h"

using namespace mlir;

std::unique_ptr<MLIRContext> explorer::createContext() {
  DialectRegistry registry;
  registerDialects(registry);
  auto context =
      std::make_unique<MLIRContext>(registry, MLIRContext::Threading::DISABLED);
  context->allowUnregisteredDialects();
  context->printOpOnDiagnostic(false);
  // This handler drops diagnostics that nobody collects, which MLIR would
  // otherwise print to standard error.
  context->getDiagEngine().registerHandler([](Diagnostic &) {});
  if (extendContext)
    extendContext(*context);
  return context;
}
