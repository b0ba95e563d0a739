#include "ir/Context.h"

#include "ir/Promises.h"

// CMake makes this header from dialects.json, which lists the dialects, and
// those extensions of mlir-opt that make a difference to parsing, verifying or
// folding.
#include "Dialects.h"

using namespace mlir;

/// Some of mlir-opt's external models for passes load more dialects. That shows
/// without any pass, because patterns create operations of those dialects, and
/// canonicalization takes the patterns of every dialect that is loaded.
static void loadAsExternalModelsDo(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, linalg::LinalgDialect *) {
    context->loadDialect<affine::AffineDialect, arith::ArithDialect,
                         cf::ControlFlowDialect, index::IndexDialect,
                         scf::SCFDialect, tensor::TensorDialect>();
  });
  registry.addExtension(+[](MLIRContext *context, memref::MemRefDialect *) {
    context->loadDialect<affine::AffineDialect, arith::ArithDialect,
                         cf::ControlFlowDialect>();
  });
  registry.addExtension(+[](MLIRContext *context, tensor::TensorDialect *) {
    context->loadDialect<arith::ArithDialect, cf::ControlFlowDialect,
                         linalg::LinalgDialect>();
  });
}

std::unique_ptr<MLIRContext> explorer::createContext() {
  DialectRegistry registry;
  registerListedDialects(registry);
  if (registerForPasses) {
    registerForPasses(registry);
  } else {
    loadAsExternalModelsDo(registry);
    declareConversionsToLlvm(registry);
  }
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
