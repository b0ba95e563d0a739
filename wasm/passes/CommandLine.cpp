#include "passes/CommandLine.h"

#include "hooks/passes/Streams.h"
#include "mlir/Debug/Counter.h"
#include "mlir/IR/AsmState.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Support/Timing.h"
#include "llvm/Support/CommandLine.h"

using namespace mlir;
using namespace explorer;

static bool parse(ArrayRef<std::string> flags) {
  // This registry would get the dialects of plugins, which cannot be loaded.
  static DialectRegistry plugins;
  static bool isRegistered = false;
  if (!std::exchange(isRegistered, true)) {
    MlirOptMainConfig::registerCLOptions(plugins);
    registerAsmPrinterCLOptions();
    registerMLIRContextCLOptions();
    registerPassManagerCLOptions();
    registerDefaultTimingManagerCLOptions();
    tracing::DebugCounter::registerCLOptions();
  }
  SmallVector<const char *> arguments{"mlir-opt"};
  for (const std::string &flag : flags)
    arguments.push_back(flag.c_str());
  return llvm::cl::ParseCommandLineOptions(static_cast<int>(arguments.size()),
                                           arguments.data(), "", &llvm::errs());
}

CommandLine::CommandLine(ArrayRef<std::string> flags)
    : valid(parse(flags)), config(MlirOptMainConfig::createFromCLOptions()) {}

CommandLine::~CommandLine() { llvm::cl::ResetAllOptionOccurrences(); }

std::string explorer::printHelp() {
  Streams streams;
  {
    const StreamCapture capture(streams);
    const CommandLine none({});
    llvm::cl::PrintHelpMessage();
  }
  return streams.out;
}
