// This file holds the methods of Tracer that make a step of each operation that
// the transform interpreter applies.

#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"
#include "passes/Tracer.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::transform;
using namespace explorer;

/// A handle may point to thousands of operations, of which only this many are
/// named.
static constexpr size_t maxNamed = 12;

void Tracer::describeHandle(DetailKind kind, unsigned index, Value handle,
                            const TransformState &state) {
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
  details.add(observer.getCurrentRow(), kind, text, payload);
}

DiagnosedSilenceableFailure
Tracer::applyTransform(const TransformState &state, Operation *transform,
                       function_ref<DiagnosedSilenceableFailure()> apply) {
  observer.enter(StepKind::Transform, transform);
  DiagnosedSilenceableFailure result = apply();
  if (result.succeeded())
    for (const OpResult handle : transform->getResults())
      describeHandle(DetailKind::Result, handle.getResultNumber(), handle,
                     state);
  else if (result.isSilenceableFailure())
    observer.reportMatchFailure(StringRef(result.getMessage()).trim());
  leave(result.succeeded() ? judgeSuccess() : StepOutcome::Failed);
  return result;
}

void Tracer::handlesChecked(const TransformState &state) {
  for (OpOperand &handle : observer.getOpenStep()->op->getOpOperands())
    describeHandle(DetailKind::Operand, handle.getOperandNumber(), handle.get(),
                   state);
}

void Tracer::payloadReplaced(Operation *op, ValueRange values) {
  observer.report({ChangeKind::Replaced, op, values});
}
