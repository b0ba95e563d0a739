#include "library/Session.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"

using namespace mlir;
using namespace explorer;

static constexpr int maxRegions = 1 << 16;

bool Session::mayEdit(bool byRewriter, Operation *subject, StringRef how) {
  if (byRewriter && !activePattern)
    return !misuse("a PatternRewriter can change the IR only while its pattern "
                   "is rewriting");
  if (!activeRewrite)
    return true;
  if (!activePattern)
    return !misuse("the IR cannot be changed from a listener or a constraint");
  if (byRewriter || !subject || !activeRewrite->getOptions().check)
    return true;
  for (Operation *op = subject; op; op = op->getParentOp())
    if (activePattern->created.contains(op))
      return true;
  if (llvm::is_contained(activePattern->beingModified, subject))
    return true;
  activeRewrite->blamePattern(ProblemKind::Check,
                              "changed " + describe(subject) +
                                  " behind the rewriter's back; use " + how);
  return !fail(activeRewrite->getProblem());
}

bool Session::refuse(Objection hazard) {
  if (hazard && activeRewrite)
    activeRewrite->stopAtHazard(*hazard);
  return fail(hazard);
}

Id Session::adopt(Operation *op) {
  document.adopt(op);
  forEachNode(op, [&](Node node) { document.getHandles().markCreated(node); });
  if (activePattern)
    activePattern->created.insert(op);
  return idOf(op);
}

static LogicalResult inferResultTypes(OperationState &state) {
  auto *inference = state.name.getInterface<InferTypeOpInterface>();
  if (!inference)
    return success();
  if (state.name.hasTrait<OpTrait::ConstantLike>() && state.attributes.empty())
    return failure();
  // Generated inference reads the first operand without asking if there is one.
  if (state.operands.empty() && !state.name.hasTrait<OpTrait::ZeroOperands>() &&
      !state.name.hasTrait<OpTrait::VariadicOperands>())
    return failure();
  // Inference reads inherent attributes from the properties of an operation.
  Operation *draft = Operation::create(state);
  const LogicalResult inferred = inference->inferReturnTypes(
      state.getContext(), std::nullopt, draft->getOperands(),
      draft->getRawDictionaryAttrs(), draft->getPropertiesStorage(),
      draft->getRegions(), state.types);
  draft->destroy();
  return inferred;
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
  if (!description.results && failed(inferResultTypes(state)))
    return refuseToCreate("the result types of '" + name +
                          "' cannot be inferred from these operands and "
                          "attributes; give them as `results`");
  return adopt(Operation::create(state));
}

Id Session::cloneOperation(Id id) {
  auto *op = resolveAs<Operation *>(id);
  return op ? adopt(op->clone()) : noId;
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
  return idOf(&block);
}

void Session::insert(Id id, Insertion insertion, bool byRewriter) {
  auto *op = resolveAs<Operation *>(id);
  auto *before = insertion.before == noId
                     ? nullptr
                     : resolveAs<Operation *>(insertion.before);
  if (!op || (insertion.before != noId && !before) || op == before)
    return;
  Block *block = insertion.block == noId && before
                     ? before->getBlock()
                     : resolveAs<Block *>(insertion.block);
  if (!block && before)
    misuse("nothing can be put beside " + describe(before) +
           ", which is in no block");
  if (!block || !mayEdit(byRewriter, block->getParentOp(),
                         "rewriter.ip or rewriter.moveOpBefore"))
    return;
  if ((op == document.getRoot() &&
       misuse("the top-level operation cannot be moved")) ||
      (contains(op, block) &&
       misuse(describe(op) + " cannot be moved into itself")))
    return;
  if (refuse(walker.getGuard().checkMove(op, block)) ||
      (activeRewrite &&
       refuse(activeRewrite->getRewriter().checkMove(op, block))))
    return;

  IRRewriter plain(document.getContext());
  RewriterBase &rewriter =
      byRewriter ? static_cast<RewriterBase &>(activeRewrite->getRewriter())
                 : plain;
  const Block::iterator position =
      before ? before->getIterator() : block->end();
  if (op->getBlock())
    return rewriter.moveOpBefore(op, block, position);
  const OpBuilder::InsertionGuard restore(rewriter);
  rewriter.setInsertionPoint(block, position);
  rewriter.insert(op);
  document.release(op);
}

static Problem behindDriversBack(const Document &document, Operation *op,
                                 StringRef verb) {
  return Problem(ProblemKind::Hazard,
                 verb + " " + describe(op) +
                     " behind the rewriter's back would leave the driver a "
                     "dangling pointer",
                 document.placeOf(op))
      .note("use rewriter.eraseOp or rewriter.moveOpBefore");
}

void Session::detach(Id id) {
  auto *op = resolveAs<Operation *>(id);
  if (!op || !op->getBlock() || !mayEdit(false, nullptr, ""))
    return;
  if (refuse(activeRewrite ? behindDriversBack(document, op, "detaching")
                           : walker.getGuard().checkMove(op, nullptr)))
    return;
  op->remove();
  document.adopt(op);
}

void Session::erase(Id id, bool byRewriter) {
  auto *op = resolveAs<Operation *>(id);
  if (!op || !mayEdit(byRewriter, nullptr, ""))
    return;
  const bool isWatched = activeRewrite && op->getBlock();
  if (isWatched &&
      refuse(byRewriter ? activeRewrite->getRewriter().checkErase(op)
                        : behindDriversBack(document, op, "erasing")))
    return;
  if (refuse(walker.getGuard().checkErase(op)))
    return;
  if (isWatched)
    return activeRewrite->getRewriter().eraseOp(op);

  document.release(op);
  // A driver may have heard of what was built inside a detached operation.
  if (activeRewrite) {
    IRRewriter rewriter(document.getContext(),
                        activeRewrite->getRewriter().getListener());
    return rewriter.eraseOp(op);
  }
  std::string cause = "erase() on " + describe(op);
  if (const int visit = getCurrentStep(); visit >= 0)
    cause += " at visit " + std::to_string(visit + 1);
  walker.willErase(op, cause);
  op->erase();
}

void Session::replace(Id id, const std::vector<Id> &ids) {
  auto *op = resolveAs<Operation *>(id);
  const auto values = resolveAll<Value>(ids);
  if (!op || !values || !mayEdit(true, nullptr, ""))
    return;
  GuardedRewriter &rewriter = activeRewrite->getRewriter();
  if (refuse(rewriter.checkReplace(op, *values)) ||
      refuse(walker.getGuard().checkRemoval(op)))
    return;
  document.release(op);
  rewriter.replaceOp(op, *values);
}

void Session::replaceUses(Id fromId, Id toId, bool byRewriter) {
  auto from = resolveAs<Value>(fromId);
  auto to = resolveAs<Value>(toId);
  if (!from || !to || from == to)
    return;
  for (Operation *user : from.getUsers())
    if (!mayEdit(byRewriter, user, "rewriter.replaceAllUsesWith"))
      return;
  if (byRewriter && activePattern)
    activeRewrite->getRewriter().replaceAllUsesWith(from, to);
  else
    from.replaceAllUsesWith(to);
}

void Session::setOperand(Id id, int index, Id valueId) {
  auto *op = resolveAs<Operation *>(id);
  auto value = resolveAs<Value>(valueId);
  if (!op || !value || !mayEdit(false, op, "rewriter.modifyOpInPlace"))
    return;
  if (index < 0 || std::cmp_greater_equal(index, op->getNumOperands()))
    misuse(describe(op) + " has " + Twine(op->getNumOperands()) +
           " operand(s), so none of index " + Twine(index));
  else
    op->setOperand(index, value);
}

void Session::setAttribute(Id id, const std::string &name, Id attributeId) {
  auto *op = resolveAs<Operation *>(id);
  if (!op || (name.empty() && misuse("an attribute needs a name")) ||
      !mayEdit(false, op, "rewriter.modifyOpInPlace"))
    return;
  if (attributeId == noId)
    op->removeAttr(name);
  else if (auto attribute = resolveAs<Attribute>(attributeId))
    op->setAttr(name, attribute);
}

void Session::setType(Id id, Id typeId) {
  auto value = resolveAs<Value>(id);
  auto type = resolveAs<Type>(typeId);
  if (value && type &&
      mayEdit(false, ownerOf(value), "rewriter.modifyOpInPlace"))
    value.setType(type);
}

void Session::beginModification(Id id) {
  auto *op = resolveAs<Operation *>(id);
  if (!op || !mayEdit(true, nullptr, ""))
    return;
  activePattern->beingModified.push_back(op);
  activeRewrite->getRewriter().startOpModification(op);
}

void Session::endModification(Id id) {
  auto *op = resolveAs<Operation *>(id);
  if (!op || !mayEdit(true, nullptr, "") ||
      activePattern->beingModified.empty())
    return;
  activePattern->beingModified.pop_back();
  activeRewrite->getRewriter().finalizeOpModification(op);
}

void Session::notifyMatchFailure(const std::string &reason) {
  if (activeRewrite)
    (void)activeRewrite->getRewriter().notifyMatchFailure(
        UnknownLoc::get(document.getContext()), Twine(reason));
}
