#pragma once

#include "walk/Guard.h"
#include "walk/WalkRecorder.h"

namespace explorer {

/// Runs walks under the Guard, and records them on request.
class Walker {
public:
  explicit Walker(Document &document) : document(document), guard(document) {}

  /// Which nodes reach the callback. Both tests run in C++.
  struct Filter {
    std::optional<llvm::ArrayRef<mlir::OperationName>> names;
    llvm::function_ref<bool(Node)> test;
  };

  struct Outcome {
    mlir::WalkResult result = mlir::WalkResult::interrupt();
    /// Why the walk was refused, or stopped against the callback's wish.
    Objection problem;
  };

  Outcome walk(const WalkRoot &root, Traversal traversal, Filter filter,
               WalkCallback callback);

  /// Tells the Guard, the Trace and the handles, once `checkErase` has passed.
  void willErase(Node node, llvm::StringRef cause);

  Guard &getGuard() { return guard; }
  Document &getDocument() { return document; }

  void startRecording() { recorder.emplace(document); }
  WalkRecorder *getRecorder() { return recorder ? &*recorder : nullptr; }
  WalkTrace finishRecording();

private:
  Document &document;
  Guard guard;
  std::optional<WalkRecorder> recorder;
};

/// Operations `begin` up to `end` of a block, by index.
struct IndexRange {
  int begin = 0;
  int end = 0;
};

/// Narrows `root` to `range`, if there is one.
Objection applyRange(WalkRoot &root, std::optional<IndexRange> range);

} // namespace explorer
