// The wrappers in this file make a step of each operation that the transform
// interpreter applies.

#include "ir/Wrap.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"
#include "passes/Tracer.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::transform;
using namespace explorer;

/// A handle may point to thousands of operations, of which only this many are
/// named.
static constexpr size_t maxNamed = 12;

static void describeHandle(DetailKind kind, unsigned index, Value handle,
                           const TransformState &state) {
  Observer &observer = activeTracer->observer;
  const Handles &handles = observer.getDocument().getHandles();
  SmallVector<std::string> items;
  SmallVector<Id> payload;
  if (isa<TransformHandleTypeInterface>(handle.getType())) {
    for (Operation *op : state.getPayloadOps(handle)) {
      // A handle may still point to an operation that has been freed, so the
      // operation is read only if it has an id.
      const Id id = handles.find(op);
      items.push_back(id == noId ? "(erased)"
                                 : op->getName().getStringRef().str());
      if (id != noId)
        payload.push_back(id);
    }
  } else if (isa<TransformParamTypeInterface>(handle.getType())) {
    for (const Attribute parameter : state.getParams(handle))
      llvm::raw_string_ostream(items.emplace_back()) << parameter;
  } else {
    const auto values = state.getPayloadValues(handle);
    const auto count = std::distance(values.begin(), values.end());
    items.push_back(std::to_string(count) +
                    (count == 1 ? " value" : " values"));
  }

  std::string text = "#" + std::to_string(index) + ": ";
  text += items.empty()
              ? "nothing"
              : llvm::join(ArrayRef(items).take_front(maxNamed), ", ");
  if (items.size() > maxNamed)
    text += " and " + std::to_string(items.size() - maxNamed) + " more";
  activeTracer->details.add(observer.getCurrentRow(), kind, text, payload);
}

/// This is the state of the transform operation whose handles the interpreter
/// has yet to check.
static const TransformState *unchecked = nullptr;

// NOLINTBEGIN(misc-use-internal-linkage): the linker needs to see these.
// clang-format off
WRAP(DiagnosedSilenceableFailure, ApplyTransform, "_ZN4mlir9transform14TransformState14applyTransformENS0_20TransformOpInterfaceE",
     TransformState *state, TransformOpInterface transform) {
  // clang-format on
  if (!activeTracer)
    return realApplyTransform(state, transform);
  Observer &observer = activeTracer->observer;
  observer.enter(StepKind::Transform, transform);
  unchecked = state;
  DiagnosedSilenceableFailure result = realApplyTransform(state, transform);
  unchecked = nullptr;
  if (result.succeeded())
    for (const OpResult handle : transform->getResults())
      describeHandle(DetailKind::Result, handle.getResultNumber(), handle,
                     *state);
  else if (result.isSilenceableFailure())
    observer.reportMatchFailure(StringRef(result.getMessage()).trim());
  activeTracer->leave(result.succeeded() ? activeTracer->judgeSuccess()
                                         : StepOutcome::Failed);
  return result;
}

// The interpreter constructs the results once it has checked that the handles
// are valid, just before it applies the operation.
// clang-format off
WRAP(void *, MakeResults, "_ZN4mlir9transform16TransformResultsC2Ej",
     void *results, unsigned count) {
  const TransformState *state = std::exchange(unchecked, nullptr);
  if (activeTracer && state)
    for (OpOperand &handle : activeTracer->observer.getOpenStep()->op->getOpOperands())
      describeHandle(DetailKind::Operand, handle.getOperandNumber(), handle.get(), *state);
  return realMakeResults(results, count);
}

// The interpreter's rewriter reports to MLIR's TrackingListener, which updates
// the transform handles.
WRAP(void, Replaced, "_ZN4mlir9transform16TrackingListener23notifyOperationReplacedEPNS_9OperationENS_10ValueRangeE",
     TrackingListener *listener, Operation *op, ValueRange values) {
  if (activeTracer)
    activeTracer->observer.report({ChangeKind::Replaced, op, values});
  realReplaced(listener, op, values);
}
// clang-format on
// NOLINTEND(misc-use-internal-linkage)
