#include "passes/IdleNests.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace explorer;

bool explorer::isAdaptor(const Pass &pass) {
  return pass.getName().ends_with("OpToOpPassAdaptor");
}

std::string explorer::spell(Pass &pass) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  pass.printAsTextualPipeline(stream);
  return text;
}

/// The adaptor's class is private to MLIR, so its nests are read from its text.
SmallVector<std::string> explorer::listNests(Pass &adaptor) {
  SmallVector<std::string> nests(1);
  int depth = 0;
  for (const char letter : spell(adaptor)) {
    depth += letter == '(' ? 1 : 0;
    depth -= letter == ')' ? 1 : 0;
    if (letter == ',' && depth == 0)
      nests.emplace_back();
    else
      nests.back() += letter;
  }
  return nests;
}

/// Returns the names of a nest's passes, such as `cse,canonicalize` for
/// `func.func(cse,canonicalize{top-down=1})`.
static std::string passesOf(StringRef nest) {
  std::string passes;
  int depth = 0;
  for (const char letter : nest.split('(').second.drop_back()) {
    depth += letter == '{' ? 1 : 0;
    if (depth == 0)
      passes += letter;
    depth -= letter == '}' ? 1 : 0;
  }
  return passes;
}

namespace {
class IdleNests : public PassInstrumentation {
public:
  explicit IdleNests(std::vector<Problem> &warnings) : warnings(warnings) {}

  // NOLINTNEXTLINE(bugprone-exception-escape): the build has no exceptions.
  ~IdleNests() override {
    for (const Adaptor &adaptor : llvm::make_second_range(adaptors))
      for (const StringRef nest : hasFailed ? Nests() : adaptor.idle)
        warnings.push_back(
            Problem(ProblemKind::Advice,
                    "'" + passesOf(nest) + "' never ran: it is nested under '" +
                        nest.split('(').first + "', and at that point no " +
                        "such operation stands directly inside '" +
                        adaptor.parent + "'")
                .as(Severity::Warning));
  }

private:
  using Nests = SmallVector<std::string>;
  struct Adaptor {
    std::string parent;
    Nests idle;
  };

  void runBeforePass(Pass *pass, Operation *op) override {
    // A pipeline that a pass runs by itself is not the user's, so it gets no
    // warning.
    if (!isAdaptor(*pass))
      ++openPasses;
    else if (openPasses == 0 && !adaptors.contains(pass))
      adaptors[pass] = {op->getName().getStringRef().str(), listNests(*pass)};
  }

  void runAfterPass(Pass *pass, Operation *) override {
    openPasses -= isAdaptor(*pass) ? 0 : 1;
  }

  void runAfterPassFailed(Pass *, Operation *) override { hasFailed = true; }

  void runBeforePipeline(std::optional<OperationName> name,
                         const PipelineParentInfo &parent) override {
    auto *adaptor = adaptors.find(parent.parentPass);
    if (adaptor == adaptors.end())
      return;
    llvm::erase_if(adaptor->second.idle, [&](StringRef nest) {
      return nest.split('(').first == (name ? name->getStringRef() : "any");
    });
  }

  std::vector<Problem> &warnings;
  llvm::MapVector<Pass *, Adaptor> adaptors;
  int openPasses = 0;
  bool hasFailed = false;
};
} // namespace

void explorer::watchIdleNests(PassManager &manager,
                              std::vector<Problem> &warnings) {
  manager.addInstrumentation(std::make_unique<IdleNests>(warnings));
}
