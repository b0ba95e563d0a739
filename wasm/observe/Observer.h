#pragma once

#include "observe/Catalogue.h"
#include "observe/Step.h"

#include <csetjmp>

namespace explorer {

/// An Observer keeps the stack of open steps, and tells its subscribers what
/// happens in them. It knows no driver: a DriverWatch turns a driver's calls
/// into steps.
class Observer {
public:
  /// Failed attempts beyond this many are counted, but get no row in the Trace.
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

  /// Call this before MLIR does something that may become a step, such as
  /// trying to fold `op`. A crash from here on is blamed on that attempt. The
  /// call is also a checkpoint: if the run has to stop here, the attempt
  /// becomes its last step and is not made.
  void attempt(StepKind kind, mlir::Operation *op);
  /// Opens a step inside the one that is open. The reference is good until the
  /// next step begins.
  Step &begin(StepKind kind, mlir::Operation *op);
  /// Opens a step that will hold other steps, and calls `attempt` for it.
  void enter(StepKind kind, mlir::Operation *op, llvm::StringRef label = {});
  /// Call this when the open step goes on after the steps inside it. The call
  /// is a checkpoint, so that a crash in what follows does not lose those
  /// steps.
  void resume();
  /// Records which pattern the open step tries, and calls `attempt` for it.
  void identifyPattern(int32_t row);
  void report(const Change &change);
  void reportMatchFailure(llvm::StringRef reason);
  /// Adds a failed step for the PDL pattern of `row`. The call is not a
  /// checkpoint.
  void reportMismatch(mlir::Operation *op, int32_t row, llvm::StringRef reason);
  void end(bool isApplied);
  void endAs(StepOutcome outcome);
  /// Forgets the open step, in which nothing happened.
  void discard();

  /// Stops the run gently: the driver is told from now on that nothing applies,
  /// so it empties its worklist without changing the IR. Only the first reason
  /// is kept. The reason is empty when the host has one of its own.
  void stop(Objection reason);
  /// Stops, and jumps straight out of `run`, for when the driver cannot safely
  /// take one more step. No destructor runs on the way, so the driver's
  /// worklist is never freed, and no code of the host may be among the callers.
  [[noreturn]] void abandon(Objection reason);
  bool isStopped() const { return stopped; }
  const Objection &getProblem() const { return problem; }

  /// Returns a problem whose message names the open step and ends with `deed`.
  Problem blameStep(ProblemKind kind, const llvm::Twine &deed);
  /// Returns `hazard` with a note on the step that would cause it.
  Problem noteStep(Problem hazard);
  /// Names the open step for a message, as in "pattern 'AddToSub' at step 3".
  std::string describeOpenStep();
  std::string describeCause(StepKind kind, int32_t pattern,
                            llvm::StringRef operation);
  Place placeOf(const Step &step) const;

  Document &getDocument() const { return document; }
  Catalogue &getCatalogue() { return catalogue; }
  Step *getOpenStep() { return steps.empty() ? nullptr : &steps.back(); }
  /// Returns the row of the open step, or that of the next step if none is
  /// open.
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

  /// New steps belong to this iteration. Iterations count from 1.
  int32_t iteration = 1;
  /// Building the reason for a match failure takes time, so it is done only if
  /// a subscriber has asked for it.
  bool wantsReasons = false;
  /// This function, which may be null, reports the PDL patterns that do not
  /// match. It is called after MLIR has matched them and before any pattern
  /// rewrites.
  std::function<void(mlir::Operation *, mlir::PatternRewriter &)>
      findMismatches;
  /// Whether the run is that of a pass manager. Passes rely on their drivers to
  /// finish, so a stop abandons such a run. Passes also create and erase
  /// operations unannounced, so the run keeps the handles up to date by itself.
  bool runsPasses = false;
  /// Whether the driver puts off the erasures that patterns ask for until it
  /// ends, as the conversion driver does. The run then keeps the handles up to
  /// date by itself.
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
  /// A step that is inside no other step has its Activity at this depth of the
  /// progress stack.
  size_t baseDepth = 0;
  std::jmp_buf exit{};
  /// This holds, for each pattern, the words with which a stale handle blames
  /// it. They are made when the pattern first erases something.
  llvm::DenseMap<int32_t, std::string> erasureCauses;
};

} // namespace explorer
