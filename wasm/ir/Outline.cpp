#include "ir/Outline.h"

#include "mlir/AsmParser/AsmParserState.h"
#include "mlir/IR/Iterators.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace explorer;

namespace {
class OutlineBuilder {
public:
  OutlineBuilder(const AsmParserState &parsed, const SourceText &source,
                 Handles &handles)
      : parsed(parsed), source(source), handles(handles) {}

  Outline build(Operation *root) && {
    addOperation(root, noId, 0);
    llvm::sort(outline.unreachableBlocks);
    outline.strings = strings.getStrings();
    for (const OperationName name : names) {
      outline.operationNames.emplace_back(name.getStringRef());
      if (!name.isRegistered())
        outline.unregisteredNames.emplace_back(name.getStringRef());
    }
    return std::move(outline);
  }

private:
  Id add(Node node, Id parent, size_t index, int32_t name, SMRange range) {
    const Place start = source.placeOf(range.Start);
    const Place end = source.placeOf(range.End);
    const Id id = handles.idOf(node);
    outline.kinds.push_back(kindOf(node));
    outline.parents.push_back(parent);
    outline.ends.push_back(id + 1);
    outline.indices.push_back(static_cast<int32_t>(index));
    outline.names.push_back(name);
    outline.lines.push_back(start.line);
    outline.columns.push_back(start.column);
    outline.endLines.push_back(end.line);
    outline.endColumns.push_back(end.column);
    return id;
  }

  void close(Id id) { outline.ends[id] = static_cast<Id>(outline.ends.size()); }

  SMRange rangeOf(Block *block) const {
    const auto *definition = parsed.getBlockDef(block);
    return definition ? definition->definition.loc : SMRange();
  }

  void addOperation(Operation *op, Id parent, size_t index) {
    const auto *definition = parsed.getOpDef(op);
    const SMRange range = definition ? definition->scopeLoc : SMRange();
    const Id id = add(op, parent, index, strings.intern(op->getName()), range);
    names.insert(op->getName());
    if (StringAttr symbol = symbolNameOf(op)) {
      outline.symbolNodes.push_back(id);
      outline.symbolNames.push_back(strings.intern(symbol.getValue()));
    }
    for (Region &region : op->getRegions())
      addRegion(region, id, range);
    close(id);
  }

  void addRegion(Region &region, Id owner, SMRange ownerRange) {
    const SMRange entry = region.empty() ? SMRange() : rangeOf(&region.front());
    const SMLoc start = entry.isValid() ? entry.Start : ownerRange.Start;
    const int32_t name = outline.names[owner];
    const Id id =
        add(&region, owner, region.getRegionNumber(), name, {start, start});
    for (auto [index, block] : llvm::enumerate(region)) {
      const Id blockId = add(&block, id, index, name, rangeOf(&block));
      for (auto [position, op] : llvm::enumerate(block))
        addOperation(&op, blockId, position);
      close(blockId);
    }
    close(id);
    if (!region.empty() && !region.hasOneBlock())
      addControlFlow(region);
  }

  void addControlFlow(Region &region) {
    llvm::DenseSet<Block *> reached;
    for (Block &block : ForwardDominanceIterator<>::makeIterable(region))
      reached.insert(&block);
    for (Block &block : region) {
      const Id id = handles.idOf(&block);
      if (!reached.contains(&block))
        outline.unreachableBlocks.push_back(id);
      for (Block *successor : block.getSuccessors()) {
        outline.edgeSources.push_back(id);
        outline.edgeTargets.push_back(handles.find(successor));
      }
    }
  }

  const AsmParserState &parsed;
  const SourceText &source;
  Handles &handles;
  Outline outline;
  Interner strings;
  llvm::SetVector<OperationName> names;
};
} // namespace

Outline explorer::buildOutline(Operation *root, const AsmParserState &parsed,
                               const SourceText &source, Handles &handles) {
  return OutlineBuilder(parsed, source, handles).build(root);
}
