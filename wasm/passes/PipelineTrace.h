#pragma once

#include "hooks/passes/Streams.h"
#include "observe/StepTrace.h"

namespace explorer {

enum class DetailKind : uint8_t {
  /// The detail is the symbol name of the operation that a pass ran on.
  Symbol,
  /// The detail is a pass in textual form, with all its options.
  Options,
  Statistic,
  /// These details say what a handle pointed to, before and after a transform
  /// operation.
  Operand,
  Result,
};

/// A Remark is one of MLIR's diagnostics.
struct Remark {
  Problem problem;
  /// This is the step that was open when MLIR reported it, or -1.
  int32_t step = -1;
  /// Whether the diagnostic came from the verifier that follows a pass.
  bool isVerifiers = false;
};

struct PipelineTrace : StepTrace, Streams {
  /// When this is false, `err` says why, and nothing was run.
  bool areFlagsValid = true;
  bool succeeded = false;
  /// This is the pipeline that the flags stand for, in textual form.
  std::string pipeline;
  Listing before, after;
  std::vector<Remark> remarks;
  std::vector<Problem> warnings;

  /// The following columns hold more facts about some steps, one row for each
  /// fact. The texts are in `details`.
  std::vector<int32_t> detailSteps;
  std::vector<DetailKind> detailKinds;
  std::vector<int32_t> detailTexts;
  std::vector<std::string> details;
  /// The following columns have one row for each operation that a handle
  /// pointed to, with the row of the handle's detail.
  std::vector<int32_t> payloadDetails;
  std::vector<Id> payloadNodes;

  /// For each id, these hold the step that made the operation, the step that
  /// erased it, and the operation that took its place. Each is -1 if there is
  /// none.
  std::vector<int32_t> makers, erasers;
  std::vector<Id> heirs;
  /// For each id, this holds the index in `details` of the operation's name, or
  /// -1 for an operation of the input.
  std::vector<int32_t> madeNames;

  /// This is the step that `PipelineRequest::findBreakIn` asked for, or -1.
  int32_t breakingStep = -1;
};

/// Adds details to a PipelineTrace.
class Details {
public:
  explicit Details(PipelineTrace &trace) : trace(trace) {}

  void add(int32_t step, DetailKind kind, llvm::StringRef text,
           llvm::ArrayRef<Id> payload = {}) {
    for (const Id node : payload) {
      trace.payloadDetails.push_back(
          static_cast<int32_t>(trace.detailSteps.size()));
      trace.payloadNodes.push_back(node);
    }
    trace.detailSteps.push_back(step);
    trace.detailKinds.push_back(kind);
    trace.detailTexts.push_back(texts.intern(text));
  }
  int32_t intern(mlir::OperationName name) { return texts.intern(name); }

  /// Completes the trace. Call it when the run is over.
  void finish() { trace.details = texts.getStrings(); }

private:
  PipelineTrace &trace;
  Interner texts;
};

} // namespace explorer
