#include "dialects/Linked.h"
#include "mlir/Pass/Pass.h"
#include "toy/Dialect.h"
#include "toy/Passes.h"

static void registerDialect(mlir::DialectRegistry &registry) {
  registry.insert<mlir::toy::ToyDialect>();
}

static void registerPasses() {
  mlir::registerPass(mlir::toy::createShapeInferencePass);
  mlir::registerPass(mlir::toy::createLowerToAffinePass);
  mlir::registerPass(mlir::toy::createLowerToLLVMPass);
}

static const explorer::LinkedDialect toy("toy", registerDialect,
                                         registerPasses);
