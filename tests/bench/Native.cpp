// The native side of the benchmark: `native-bench FILE NAME`
// prints, as JSON, how long each job took and what it gave.

#include "AllDialects.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"

#include <chrono>
#include <fstream>

using namespace mlir;
namespace json = llvm::json;

static constexpr int walkRepeats = 5;

static double milliseconds(function_ref<void()> work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(
             std::chrono::steady_clock::now() - start)
      .count();
}

// getrusage would count the memory of the process that started this one.
static double peakMegabytes() {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word;)
    if (word == "VmHWM:")
      break;
  double kilobytes = NAN;
  status >> kilobytes;
  return kilobytes / 1024;
}

static std::string print(ModuleOp module) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  module.print(stream);
  return text;
}

int main(int argc, char **argv) {
  if (argc < 3)
    return 2;
  auto file = llvm::MemoryBuffer::getFile(argv[1]);
  if (!file)
    return 1;
  json::Object times;
  json::Object work;
  const DialectRegistry registry = allDialects();
  std::optional<MLIRContext> context;
  OwningOpRef<ModuleOp> module;
  times["parse"] = milliseconds([&] {
    context.emplace(registry, MLIRContext::Threading::DISABLED);
    context->allowUnregisteredDialects();
    module = parseSourceString<ModuleOp>((*file)->getBuffer(), &*context);
  });
  if (!module || !context)
    return 1;

  const OperationName wanted(argv[2], &*context);
  double fastest = INFINITY;
  for (int repeat = 0; repeat < walkRepeats; ++repeat) {
    int matches = 0;
    fastest = std::min(fastest, milliseconds([&] {
                         module->walk([&](Operation *op) {
                           matches += op->getName() == wanted ? 1 : 0;
                         });
                       }));
    work["matches"] = matches;
  }
  times["filteredWalk"] = fastest;
  times["print"] =
      milliseconds([&] { work["printed"] = print(*module).size(); });

  times["canonicalize"] = milliseconds([&] {
    PassManager passes(&*context);
    passes.enableVerifier(false);
    passes.addPass(createCanonicalizerPass());
    (void)passes.run(*module);
  });
  work["canonical"] = print(*module).size();
  llvm::outs() << json::Value(json::Object{{"times", std::move(times)},
                                           {"work", std::move(work)},
                                           {"peakMegabytes", peakMegabytes()}});
}
