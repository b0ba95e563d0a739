// Says what native MLIR does. Reads one JSON request from each line of standard
// input, and answers on one line of standard output.
//
//   { "text", "canonicalize"?: true, "walks"?: [ { "unit", "order", "iterator",
//     "stages", "filter", "skip", "interrupt" } ] }
//
// The rules are lists of operation names. A visit is given as the position of
// its operation, region or block in a pre-order listing of them all.

#include "AllDialects.h"
#include "mlir/IR/AsmState.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Iterators.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"
#include "llvm/Support/JSON.h"

#include <iostream>
#include <sys/wait.h>
#include <unistd.h>

using namespace mlir;
namespace json = llvm::json;

static constexpr unsigned secondsForEach = 10;

namespace {
class PlainWalk {
public:
  PlainWalk(const json::Object &request, const DenseMap<void *, int> &positions)
      : request(request), positions(positions) {}

  json::Object run(Operation *root) && {
    const WalkResult result = walk(root);
    const char *name = result.wasInterrupted() ? "interrupt"
                       : result.wasSkipped()   ? "skip"
                                               : "advance";
    return json::Object{{"visits", std::move(visits)}, {"result", name}};
  }

private:
  bool is(StringRef key, StringRef value) const {
    return request.getString(key) == value;
  }
  bool lists(StringRef rule, Operation *op) const {
    const json::Array *names = request.getArray(rule);
    return names && llvm::any_of(*names, [&](const json::Value &name) {
             return name.getAsString() == op->getName().getStringRef();
           });
  }

  WalkResult visit(void *node, Operation *owner) {
    if (request.getArray("filter") && !lists("filter", owner))
      return WalkResult::advance();
    visits.push_back(positions.lookup(node));
    if (lists("interrupt", owner))
      return WalkResult::interrupt();
    return lists("skip", owner) ? WalkResult::skip() : WalkResult::advance();
  }

  template <WalkOrder Order, typename Iterator>
  WalkResult walk(Operation *root) {
    if (is("unit", "block"))
      return root->walk<Order, Iterator>(
          [&](Block *block) { return visit(block, block->getParentOp()); });
    if (is("unit", "region"))
      return root->walk<Order, Iterator>(
          [&](Region *region) { return visit(region, region->getParentOp()); });
    return root->walk<Order, Iterator>(
        [&](Operation *op) { return visit(op, op); });
  }

  template <typename Iterator>
  WalkResult walk(Operation *root) {
    return is("order", "pre") ? walk<WalkOrder::PreOrder, Iterator>(root)
                              : walk<WalkOrder::PostOrder, Iterator>(root);
  }

  WalkResult walk(Operation *root) {
    if (request.getBoolean("stages") == true)
      return root->walk(
          [&](Operation *op, const WalkStage &) { return visit(op, op); });
    if (is("iterator", "reverse"))
      return walk<ReverseIterator>(root);
    if (is("iterator", "forward-dominance"))
      return walk<ForwardDominanceIterator<>>(root);
    if (is("iterator", "reverse-dominance"))
      return walk<ReverseDominanceIterator<>>(root);
    return walk<ForwardIterator>(root);
  }

  const json::Object &request;
  const DenseMap<void *, int> &positions;
  json::Array visits;
};
} // namespace

static void number(Operation *op, DenseMap<void *, int> &positions) {
  positions.try_emplace(op, positions.size());
  for (Region &region : op->getRegions()) {
    positions.try_emplace(&region, positions.size());
    for (Block &block : region) {
      positions.try_emplace(&block, positions.size());
      for (Operation &child : block)
        number(&child, positions);
    }
  }
}

static json::Object answer(const json::Object &request,
                           const DialectRegistry &registry) {
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects();
  std::string error;
  context.getDiagEngine().registerHandler([&](Diagnostic &diagnostic) {
    if (error.empty() && diagnostic.getSeverity() == DiagnosticSeverity::Error)
      error = diagnostic.str();
  });
  FallbackAsmResourceMap resources;
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(
      request.getString("text").value_or(""),
      ParserConfig(&context, true, &resources), "<text>");
  if (module && request.getBoolean("canonicalize") == true) {
    PassManager passes(&context);
    passes.enableVerifier(false);
    passes.addPass(createCanonicalizerPass());
    (void)passes.run(*module);
  }
  if (!module)
    return json::Object{{"error", json::fixUTF8(error)}};

  std::string printed;
  llvm::raw_string_ostream stream(printed);
  AsmState state(*module, OpPrintingFlags(), nullptr, &resources);
  module->print(stream, state);

  DenseMap<void *, int> positions;
  number(*module, positions);
  json::Array walks;
  if (const json::Array *wanted = request.getArray("walks"))
    for (const json::Value &walk : *wanted)
      walks.push_back(PlainWalk(*walk.getAsObject(), positions).run(*module));
  return json::Object{{"printed", json::fixUTF8(printed)},
                      {"walks", std::move(walks)}};
}

int main() {
  const DialectRegistry registry = allDialects();
  for (std::string line; std::getline(std::cin, line);) {
    // In a process of its own, because some IR crashes or hangs MLIR.
    const pid_t child = fork();
    if (child == 0) {
      alarm(secondsForEach);
      const json::Value request = llvm::cantFail(json::parse(line));
      llvm::outs() << json::Value(answer(*request.getAsObject(), registry))
                   << '\n';
      llvm::outs().flush();
      _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    if (status != 0)
      llvm::outs() << R"({"crashed":true})" << '\n';
    llvm::outs().flush();
  }
}
