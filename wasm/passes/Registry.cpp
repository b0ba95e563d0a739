#include "passes/Registry.h"

#include "dialects/Linked.h"
#include "ir/Context.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"

using namespace mlir;

void explorer::registerDialects(DialectRegistry &registry) {
  registerAllDialects(registry);
  registerAllExtensions(registry);
}

void explorer::installPasses() {
  registerAllPasses();
  for (const auto *dialect = LinkedDialect::first; dialect;
       dialect = dialect->next)
    dialect->registerPasses();
}
