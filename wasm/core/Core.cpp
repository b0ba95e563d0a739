// The core is the full engine without most of MLIR's libraries. It does exactly
// what the full engine does until it needs something that it lacks, and then it
// ends, and the host makes the same call of the full engine.

#include "ir/Context.h"
#include "rewrite/Driver.h"

// CMake makes this header from dialects.json.
#include "CoreDialects.h"

using namespace mlir;

/// The build defines this in JavaScript.
extern "C" [[noreturn]] void needFullEngine();

void explorer::registerDialects(DialectRegistry &registry) {
  registerCoreDialects(registry);
  // Whatever names a dialect has MLIR load it, be it a text in either form,
  // bytecode, a pattern or a script.
  for (const StringRef name : absentDialects)
    registry.insert(TypeID::get<void>(), name,
                    [](MLIRContext *) -> Dialect * { needFullEngine(); });
  // An external model of mlir-opt's loads these dialects. That shows without
  // any pass, as canonicalization takes the patterns of every loaded dialect.
  registry.addExtension(+[](MLIRContext *context, memref::MemRefDialect *) {
    context->loadDialect<affine::AffineDialect, arith::ArithDialect,
                         cf::ControlFlowDialect>();
  });
}

std::unique_ptr<explorer::Driver>
explorer::createConversionDriver(DriverSetup) {
  needFullEngine();
}
