#include "ir/Attributes.h"
#include "ir/Integrity.h"
#include "library/Session.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"

using namespace mlir;
using namespace explorer;

static constexpr int maxRegions = 1 << 16;

Id Session::adopt(Operation *op) {
  document.adopt(op);
  forEachNode(op, [&](Node node) { document.getHandles().markCreated(node); });
  if (activePattern)
    activePattern->created.insert(op);
  return idOf(op);
}

/// Sets the result types of `state` from `draft`, which is the same operation.
static Objection inferResultTypes(const Document &document, Operation *draft,
                                  OperationState &state) {
  auto *inference = state.name.getInterface<InferTypeOpInterface>();
  if (!inference)
    return std::nullopt;
  Problem refusal(ProblemKind::Misuse,
                  "the result types of " + describe(draft) +
                      " cannot be inferred from these operands and attributes; "
                      "give them as `results`");
  // Inference reads operands and attributes without asking if they are there.
  if ((state.name.hasTrait<OpTrait::ConstantLike>() &&
       state.attributes.empty()) ||
      (state.operands.empty() &&
       !state.name.hasTrait<OpTrait::ZeroOperands>() &&
       !state.name.hasTrait<OpTrait::VariadicOperands>()))
    return refusal;
  if (const Objection missing = checkParts(document, draft);
      missing && !StringRef(missing->message).contains("result") &&
      !StringRef(missing->message).contains("region #"))
    return std::move(refusal).note(missing->message);
  if (failed(inference->inferReturnTypes(
          state.getContext(), std::nullopt, draft->getOperands(),
          draft->getRawDictionaryAttrs(), draft->getPropertiesStorage(),
          draft->getRegions(), state.types)))
    return refusal;
  return std::nullopt;
}

/// Checks the attributes of `state` on a draft of the operation, and with
/// `infers` fills in its result types.
static Objection prepare(const Document &document, OperationState &state,
                         bool infers) {
  // The verifier counts the results before it looks at anything else.
  if (infers && state.name.hasTrait<OpTrait::OneResult>())
    state.addTypes(NoneType::get(state.getContext()));
  Operation *draft = Operation::create(state);
  if (infers)
    state.types.clear();
  Objection objection;
  for (const NamedAttribute entry : state.attributes)
    if (!objection)
      objection = checkKept(draft, entry.getName(), entry.getValue());
  if (!objection && infers)
    objection = inferResultTypes(document, draft, state);
  draft->destroy();
  return objection;
}

Id Session::create(const NewOperation &description) {
  auto refuseToCreate = [&](const Twine &message) {
    misuse(message);
    return noId;
  };
  const auto operands = resolveAll<Value>(description.operands);
  const auto successors = resolveAll<Block *>(description.successors);
  const auto types =
      resolveAll<Type>(description.results.value_or(std::vector<Id>()));
  if (!operands || !successors || !types)
    return noId;
  if (description.regions < 0 || description.regions > maxRegions)
    return refuseToCreate("an operation has from 0 to " + Twine(maxRegions) +
                          " regions");

  MLIRContext *context = document.getContext();
  const StringRef name = description.name;
  Dialect *dialect = context->getOrLoadDialect(name.split('.').first);
  if (name.empty() || (dialect && !dialect->allowsUnknownOperations() &&
                       !context->isOperationRegistered(name)))
    return refuseToCreate("there is no operation named '" + name + "'");

  auto location = dyn_cast_if_present<LocationAttr>(
      dyn_cast_if_present<Attribute>(elements.resolve(description.location)));
  OperationState state(location ? Location(location) : UnknownLoc::get(context),
                       name, *operands, *types, {}, *successors);
  for (const NamedId &entry : description.attributes) {
    auto attribute = resolveAs<Attribute>(entry.id);
    if (!attribute ||
        (entry.name.empty() && misuse("an attribute needs a name")))
      return noId;
    state.addAttribute(entry.name, attribute);
  }
  for (int region = 0; region < description.regions; ++region)
    state.addRegion();
  if (fail(prepare(document, state, !description.results)))
    return noId;
  return adopt(Operation::create(state));
}

Id Session::cloneOperation(Id id) {
  auto *op = resolveAs<Operation *>(id);
  return op && !fail(checkNoneDropped(document, op)) ? adopt(op->clone())
                                                     : noId;
}

Id Session::appendBlock(Id id, const std::vector<Id> &argumentTypes) {
  auto *region = resolveAs<Region *>(id);
  const auto types = resolveAll<Type>(argumentTypes);
  if (!region || !types ||
      !mayEdit(false, region->getParentOp(), "rewriter.modifyOpInPlace"))
    return noId;
  Block &block = region->emplaceBlock();
  for (const Type type : *types)
    block.addArgument(type, region->getLoc());
  forEachNode(&block,
              [&](Node node) { document.getHandles().markCreated(node); });
  noteEdit(&region->front());
  noteEdit(&block);
  return idOf(&block);
}
