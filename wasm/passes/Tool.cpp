#include "passes/Tool.h"

#include "ir/Limits.h"
#include "ir/Progress.h"
#include "ir/SourceText.h"
#include "ir/Stack.h"
#include "passes/CommandLine.h"
#include "passes/IdleNests.h"
#include "passes/Registry.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace mlir;
using namespace explorer;

static void run(const SourceText &source, ArrayRef<std::string> flags,
                ToolResult &result) {
  CommandLine commandLine(flags);
  result.areFlagsValid = commandLine.isValid();
  if (!result.areFlagsValid)
    return;
  MlirOptMainConfig config = commandLine.getConfig();
  config.setPassPipelineSetupFn([&](PassManager &manager) {
    // In a test file it is usual for a pass to have no work in some pieces.
    if (config.inputSplitMarker().empty())
      watchIdleNests(manager, result.problems);
    const LogicalResult built =
        commandLine.getConfig().setupPassPipeline(manager);
    result.areFlagsValid = succeeded(built);
    return built;
  });
  DialectRegistry registry;
  registerAsMlirOpt(registry);
  result.succeeded = succeeded(MlirOptMain(
      llvm::outs(),
      llvm::MemoryBuffer::getMemBuffer(source.getText(), source.getName()),
      registry, config));
}

ToolResult explorer::runTool(std::string text, const std::string &name,
                             const std::vector<std::string> &flags) {
  const ScopedActivity activity({Party::Engine, "the pipeline"});
  ToolResult result;
  const SourceText source(std::move(text), name);
  int nesting = 0;
  if (Objection refusal = checkLimits(source, &nesting)) {
    result.problems.push_back(*refusal);
  } else {
    const StreamCapture capture(result);
    withStackFor(nesting, [&] { run(source, flags, result); });
  }
  return result;
}
