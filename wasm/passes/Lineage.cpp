#include "passes/Lineage.h"

#include "mlir/IR/BuiltinOps.h"

using namespace mlir;
using namespace explorer;

Lineage::Lineage(Observer &observer, PipelineTrace &trace, Details &details)
    : Lifetimes(observer.getDocument()), observer(observer), trace(trace),
      details(details) {
  observer.subscribe(*this);
}

Id Lineage::track(Operation *op) {
  const Id id = getDocument().getHandles().idOf(op);
  if (trace.makers.size() <= static_cast<size_t>(id))
    for (auto *column :
         {&trace.makers, &trace.erasers, &trace.heirs, &trace.madeNames})
      column->resize(id + 1, -1);
  return id;
}

int32_t Lineage::getOpenRow() {
  const Step *step = observer.getOpenStep();
  return step ? step->row : -1;
}

/// Most transform operations create and erase operations without telling any
/// listener, so the work is noted here.
void Lineage::noteWork() {
  if (Step *step = observer.getOpenStep())
    step->hasAppliedPart |= step->kind == StepKind::Transform;
}

int32_t Lineage::findSupplier(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  const int32_t ofBlock =
      argument ? suppliers.lookup_or(argument.getOwner(), -1) : -1;
  return suppliers.lookup_or(value.getAsOpaquePointer(), ofBlock);
}

void Lineage::created(Operation *op) {
  const Id id = track(op);
  const Step *step = observer.getOpenStep();
  const bool isLateCast = step && step->kind == StepKind::Driver &&
                          isa<UnrealizedConversionCastOp>(op) &&
                          op->getNumOperands() > 0;
  const int32_t supplier = isLateCast ? findSupplier(op->getOperand(0)) : -1;
  trace.makers[id] = supplier < 0 ? getOpenRow() : supplier;
  trace.madeNames[id] = details.intern(op->getName());
  if (step && step->kind == StepKind::Driver && supplier < 0)
    materialized.push_back(id);
  recent.push_back(id);
  noteWork();
}

void Lineage::destroyed(Operation *op) {
  if (getDocument().getHandles().find(op) == noId)
    return;
  const Id id = track(op);
  trace.erasers[id] = promised.lookup_or(id, getOpenRow());
  if (isa<UnrealizedConversionCastOp>(op) && !promised.contains(id) &&
      trace.makers[id] > getOpenRow())
    for (const Id successor : materialized)
      trace.makers[successor] = trace.makers[id];
  materialized.clear();
  recent.push_back(id);
  noteWork();
}

void Lineage::stepBegan(Step &step) {
  recent.clear();
  materialized.clear();
  legalizations += step.kind == StepKind::Legalization ? 1 : 0;
}

void Lineage::changed(const Step *step, const Change &change) {
  auto *op = dyn_cast<Operation *>(change.node);
  if (change.kind == ChangeKind::Replaced && !change.replacements.empty())
    if (const Value first = change.replacements.front())
      if (Operation *heir = first.getDefiningOp()) {
        const Id heirId = track(heir);
        const Id id = track(op);
        trace.heirs[id] = heirId;
      }
  if (legalizations == 0)
    return;

  if (change.kind == ChangeKind::BlockInserted)
    suppliers[cast<Block *>(change.node)] = step->row;
  for (const Value value : change.replacements)
    if (value)
      suppliers[value.getAsOpaquePointer()] = step->row;
  if (change.kind == ChangeKind::Erased)
    op->walk([&](Operation *nested) {
      if (promised.try_emplace(track(nested), step->row).second)
        promises.push_back({track(nested), step->row});
    });
}

void Lineage::stepEnded(const Step &step, bool isKept) {
  materialized.clear();
  legalizations -= step.kind == StepKind::Legalization ? 1 : 0;
  // A step that is not kept gives its row to the next one, so what it made or
  // erased must not keep that row.
  for (const Id id : isKept ? ArrayRef<Id>() : ArrayRef(recent))
    for (int32_t *row : {&trace.makers[id], &trace.erasers[id]})
      if (*row == step.row)
        *row = step.parent;

  const bool isDriver = step.kind == StepKind::Driver;
  if (!isDriver && step.outcome != StepOutcome::RolledBack)
    return;
  for (; !promises.empty() && promises.back().row >= step.row;
       promises.pop_back()) {
    const Id id = promises.back().node;
    promised.erase(id);
    if (trace.erasers[id] < 0)
      trace.heirs[id] = noId;
  }
  if (isDriver && legalizations == 0)
    suppliers.clear();
}
