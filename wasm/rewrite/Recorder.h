#pragma once

#include "rewrite/RewriteTrace.h"

namespace explorer {

/// Fills a RewriteTrace with steps and their changes.
class Recorder {
public:
  /// Beyond this, failed attempts are only counted.
  static constexpr size_t maxFailedSteps = 1 << 21;

  /// Without `keepsSteps` only the open step is known, and only while it is.
  Recorder(Document &document, bool keepsSteps)
      : document(document), keepsSteps(keepsSteps) {}

  struct Step {
    StepKind kind;
    int pattern;
    /// May dangle once the step has begun.
    mlir::Operation *op;
    mlir::OperationName name;
    Id node;
    Id origin;
    int32_t reason = -1;
    int changeCount = 0;
  };

  void begin(StepKind kind, mlir::Operation *op);
  Step *getOpenStep() { return open ? &*open : nullptr; }
  void addChange(ChangeKind kind, Node node, mlir::Operation *other = nullptr);
  void setReason(llvm::StringRef reason);
  void end(StepOutcome outcome);
  /// Forgets a step in which nothing happened.
  void discard() { open.reset(); }

  /// The open step's row, or else the next one's.
  int32_t getStepIndex() const { return stepCount; }
  Place placeOf(Id origin) const;
  int32_t intern(mlir::OperationName name) { return strings.intern(name); }
  llvm::StringRef getString(int32_t index) const {
    return strings.getStrings()[index];
  }

  RewriteTrace &getTrace() { return trace; }
  RewriteTrace finish() &&;

private:
  Id originOf(Id id) const;

  Document &document;
  bool keepsSteps;
  RewriteTrace trace;
  Interner strings;
  std::optional<Step> open;
  int32_t stepCount = 0;
  size_t failedSteps = 0;
  /// For the operations that steps created.
  llvm::DenseMap<Id, Id> origins;
};

} // namespace explorer
