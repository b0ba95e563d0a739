#pragma once

#include "observe/Catalogue.h"
#include "observe/Step.h"

#include <csetjmp>

namespace explorer {

/// Keeps the stack of open steps, and tells its subscribers what happens in
/// them. It knows no driver: a DriverWatch turns a driver's calls into steps.
class Observer {
public:
  /// Beyond this many, failed attempts are only counted.
  static constexpr int maxFailedSteps = 1 << 21;

  explicit Observer(Document &document) : document(document) {}

  /// Subscribers are told in the order in which they were added.
  void subscribe(Subscriber &subscriber) { subscribers.push_back(&subscriber); }
  void unsubscribe(Subscriber &subscriber) {
    llvm::erase(subscribers, &subscriber);
  }

  /// Runs `work` until it returns or is abandoned. For that time the Observer
  /// owns the context's one action handler, and passes actions on to the active
  /// DriverWatch.
  void run(llvm::function_ref<void()> work);

  /// Call before MLIR does what may become a step, such as trying to fold `op`.
  /// A crash from here on is blamed on that. This is also a checkpoint: if the
  /// run has to stop here, the attempt becomes its last step and is not made.
  void attempt(StepKind kind, mlir::Operation *op);
  /// Opens a step inside the one that is open. The reference is good until the
  /// next step begins.
  Step &begin(StepKind kind, mlir::Operation *op);
  /// Opens a step that holds others, and makes the attempt for it.
  void enter(StepKind kind, mlir::Operation *op, llvm::StringRef label = {});
  /// Call when the open step goes on after the steps inside it. This is a
  /// checkpoint, so that a crash in what follows does not lose those steps.
  void resume();
  /// Names the pattern of the open step, and makes the attempt for it.
  void identifyPattern(int32_t row);
  void report(const Change &change);
  void reportMatchFailure(llvm::StringRef reason);
  /// Adds a failed step for the PDL pattern of `row`. It is no checkpoint.
  void reportMismatch(mlir::Operation *op, int32_t row, llvm::StringRef reason);
  void end(bool isApplied);
  void endAs(StepOutcome outcome);
  /// Forgets the open step, in which nothing happened.
  void discard();

  /// Has the driver run dry without changing anything more. The first reason
  /// stands; there is none when the host has its own.
  void stop(Objection reason);
  /// Stops, and jumps straight out of `run`, for when the driver cannot safely
  /// take one more step. No destructor runs on the way, so the driver's
  /// worklist is never freed, and no code of the host may be among the callers.
  [[noreturn]] void abandon(Objection reason);
  bool isStopped() const { return stopped; }
  const Objection &getProblem() const { return problem; }

  /// A sentence about the open step, which ends in `deed`.
  Problem blameStep(ProblemKind kind, const llvm::Twine &deed);
  /// `hazard`, with a note on the step that would cause it.
  Problem noteStep(Problem hazard);
  /// Such as "pattern 'AddToSub' at step 3".
  std::string describeOpenStep();
  std::string describeCause(StepKind kind, int32_t pattern,
                            llvm::StringRef operation);
  Place placeOf(const Step &step) const;

  Document &getDocument() const { return document; }
  Catalogue &getCatalogue() { return catalogue; }
  Step *getOpenStep() { return steps.empty() ? nullptr : &steps.back(); }
  /// The open step's row, or else the next one's.
  int32_t getCurrentRow() const {
    return steps.empty() ? rowCount : steps.back().row;
  }
  int32_t getRowCount() const { return rowCount; }
  int getOmittedCount() const {
    return std::max(0, failedCount - maxFailedSteps);
  }
  /// Whether the step is that of a pattern which the user wrote.
  bool isUsers(const Step &step) {
    return step.pattern >= 0 && catalogue[step.pattern].isUsers();
  }

  /// The iteration, from 1, that new steps belong to.
  int32_t iteration = 1;
  /// Building the reason for a match failure takes time, so it is done only if
  /// a subscriber has asked for it.
  bool wantsReasons = false;
  /// Reports the PDL patterns that do not match. It is called after MLIR has
  /// matched them and before any pattern rewrites, and may be null.
  std::function<void(mlir::Operation *, mlir::PatternRewriter &)>
      findMismatches;
  /// Whether the run is that of a pass manager. Passes rely on their drivers,
  /// so a stop cannot let one run dry, and abandons the run. Passes also create
  /// and erase unannounced, so the run keeps the handles up to date by itself.
  bool runsPasses = false;
  /// Whether the driver erases what it is told to only when it ends, if at all.
  /// It then keeps the handles up to date by itself.
  bool defersErasures = false;
  /// Whether a listener is passing on what it has already reported.
  bool isForwarding = false;

private:
  template <typename Call>
  void tell(Call call);
  void mark(size_t depth, StepKind kind, llvm::StringRef label,
            mlir::OperationName name);
  Step makeStep(StepKind kind, mlir::Operation *op);
  void close(StepOutcome outcome, bool isKept);
  llvm::StringRef describeErasure();

  Document &document;
  Catalogue catalogue;
  llvm::SmallVector<Subscriber *> subscribers;
  llvm::SmallVector<Step> steps;
  int32_t rowCount = 0;
  int failedCount = 0;
  bool isRunning = false;
  bool stopped = false;
  Objection problem;
  /// The depth of the activity of a step that is inside no other.
  size_t baseDepth = 0;
  std::jmp_buf exit{};
  /// For each pattern, made when it first erases something.
  llvm::DenseMap<int32_t, std::string> erasureCauses;
};

} // namespace explorer
