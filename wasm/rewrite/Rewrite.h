#pragma once

#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "rewrite/Contract.h"
#include "rewrite/GuardedRewriter.h"
#include "rewrite/Interposition.h"
#include "rewrite/PatternSet.h"
#include "rewrite/Recorder.h"
#include "rewrite/Termination.h"
#include "walk/Walker.h"

namespace explorer {

enum class Driver : uint8_t { Greedy, Walk };

/// The defaults are those of `GreedyRewriteConfig`.
struct RewriteOptions {
  Driver driver = Driver::Greedy;
  bool topDown = false;
  int maxIterations = 10;
  int maxRewrites = -1;
  bool fold = true;
  bool cseConstants = true;
  mlir::GreedyRewriteStrictness strictness =
      mlir::GreedyRewriteStrictness::AnyOp;
  mlir::GreedySimplifyRegionLevel regionSimplify =
      mlir::GreedySimplifyRegionLevel::Aggressive;

  bool check = false;
  /// Whether the Trace keeps its steps.
  bool trace = true;
  /// Prints the IR around these steps, and stops after them.
  std::optional<IndexRange> replay;
};

/// Hears what a run does, as `RewriterBase::Listener` does.
class RewriteListener {
public:
  virtual ~RewriteListener() = default;
  virtual void changed(ChangeKind kind, Node node,
                       mlir::ValueRange replacements) = 0;
  virtual void patternBegan(const PatternInfo &pattern,
                            mlir::Operation *op) = 0;
  virtual void patternEnded(const PatternInfo &pattern, bool succeeded) = 0;
  virtual void matchFailed(llvm::StringRef reason) = 0;
};

/// One run of one of MLIR's drivers: watched, guarded and recorded.
class Rewrite : DriverObserver, mlir::RewriterBase::Listener {
public:
  Rewrite(Walker &walker, mlir::Operation *root, RewriteOptions options,
          PatternHost &host, RewriteListener *listener);

  RewriteTrace run(const PatternSources &sources) &&;

  /// Lets the driver run dry without changing anything more. The first reason
  /// stands; there is none when the host has its own.
  void stop(Objection problem, Ending why = Ending::Stopped);
  bool isStopped() const { return ending.has_value(); }

  /// Stops the run with a sentence about the running pattern and its step.
  void blamePattern(ProblemKind kind, const llvm::Twine &deed);

  /// Stops the run at a hazard, with a note on the step that would cause it.
  void stopAtHazard(Problem hazard);
  const Objection &getProblem() { return recorder.getTrace().problem; }

  GuardedRewriter &getRewriter() { return rewriter; }
  const RewriteOptions &getOptions() const { return options; }
  int32_t getStepIndex() const { return recorder.getStepIndex(); }

private:
  // Rewrite.cpp: the course of a run.
  Objection checkRoot();
  bool runGreedyDriver();
  bool insertKnownConstant(mlir::Operation *op, Call call) override;
  bool eraseUnreachableBlocks(Call call) override;
  bool isOpTriviallyDead(mlir::Operation *op, Call call) override;
  bool fold(mlir::Operation *op, Call call) override;
  bool matchAndRewrite(mlir::Operation *op,
                       mlir::PatternRewriter &driverRewriter,
                       Match match) override;
  bool simplifyRegions(Call call) override;
  bool runRegionStep(StepKind kind, Call call);

  // Steps.cpp: what happens within a step and at its end.
  void beginStep(StepKind kind, mlir::Operation *op);
  void identifyPattern(int row);
  void endPattern(bool succeeded);
  void endStep(bool applied);
  void endOpenStep();
  void watchTermination(const Recorder::Step &step);
  void takeSnapshot(bool changed);
  void report(ChangeKind kind, Node node, mlir::ValueRange replacements = {});
  void notifyOperationInserted(mlir::Operation *op,
                               mlir::OpBuilder::InsertPoint previous) override;
  void notifyBlockInserted(mlir::Block *block, mlir::Region *previous,
                           mlir::Region::iterator) override;
  void notifyOperationModified(mlir::Operation *op) override;
  void notifyOperationReplaced(mlir::Operation *op,
                               mlir::Operation *replacement) override;
  void notifyOperationReplaced(mlir::Operation *op,
                               mlir::ValueRange replacements) override;
  void notifyOperationErased(mlir::Operation *op) override;
  void notifyBlockErased(mlir::Block *block) override;
  void notifyMatchFailure(
      mlir::Location location,
      llvm::function_ref<void(mlir::Diagnostic &)> explain) override;

  // Messages.cpp: how a run speaks of itself.
  std::string describeCause(StepKind kind, int pattern,
                            llvm::StringRef operation);
  std::string describeOpenStep();
  llvm::StringRef describeErasure();
  Place placeOfOpenStep();
  Problem describeEndless(Ending why);

  Walker &walker;
  Document &document;
  mlir::Operation *root;
  RewriteOptions options;
  RewriteListener *listener;
  PatternSet patterns;
  Recorder recorder;
  GuardedRewriter rewriter;
  std::optional<ContractCheck> check;
  /// The number of operations under the root, as the listener is told.
  int64_t size;
  TerminationWatch termination;
  std::optional<Ending> ending;
  /// The location of the open step's operation, which outlives it.
  mlir::LocationAttr stepLocation;
  /// For each pattern, made when it first erases something.
  llvm::DenseMap<int, std::string> erasureCauses;
};

} // namespace explorer
